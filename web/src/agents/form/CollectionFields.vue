<script setup lang="ts">
import { computed } from 'vue'
import { useLoad } from '@/common/load'
import { loadCollections } from '@/knowledge/knowledge'
import { texts } from '@/language'
import { keyOf } from '@/tasks/keyOf'
import type { AgentDocument } from '../agents'
import AllOrSome from './AllOrSome.vue'
import NeededSkill from './NeededSkill.vue'

const agent = defineModel<AgentDocument>({ required: true })

const t = texts({
  label: ['Knowledge', '知识库'],
  all: ['Every collection, with those added later', '全部知识库，包括以后添加的'],
  needs: (skill: string) => [`To look in one, it needs the skill “${skill}”.`, `它需要“${skill}”技能才能查阅知识库。`],
})

const load = useLoad(loadCollections)
const names = keyOf(agent, 'collections', null)
const hasAny = computed(() => Boolean((names.value ?? load.data)?.length))
</script>

<template>
  <AllOrSome
    v-model="names"
    field="collections"
    :label="t.label"
    :all="t.all"
    :choices="load.data"
    :failure="load.error"
  />
  <NeededSkill v-if="hasAny" v-model="agent" skill="knowledge.search" :why="t.needs" />
</template>
