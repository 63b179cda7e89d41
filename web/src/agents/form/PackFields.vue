<script setup lang="ts">
import { api, everything } from '@/api'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import { keyOf } from '@/tasks/keyOf'
import type { AgentDocument } from '../agents'
import AllOrSome from './AllOrSome.vue'
import NamesField from './NamesField.vue'
import NeededSkill from './NeededSkill.vue'

const agent = defineModel<AgentDocument>({ required: true })

const t = texts({
  packs: ['Skill packs', '技能包'],
  all: ['Every skill pack, with those added later', '全部技能包，包括以后添加的'],
  needs: (skill: string) => [`To open one, it needs the skill “${skill}”.`, `它需要“${skill}”技能才能打开技能包。`],
  pinned: ['Pinned skill packs', '常驻技能包'],
  pinnedHelp: [
    'It reads these in full before every message, which takes time. It opens the others when it needs them.',
    '每条消息之前都会完整读一遍，因此更费时；其他技能包用到时才会打开。',
  ],
})

const load = useLoad(() => everything((query) => api.get('/packs', { params: { query } })))
const packs = keyOf(agent, 'packs', null)
const pinned = keyOf(agent, 'pinned', [])
</script>

<template>
  <AllOrSome v-model="packs" field="packs" :label="t.packs" :all="t.all" :choices="load.data" :failure="load.error" />
  <NeededSkill v-if="packs?.length !== 0" v-model="agent" skill="pack.use" :why="t.needs" />
  <NamesField
    v-model="pinned"
    field="pinned"
    :label="t.pinned"
    :help="t.pinnedHelp"
    :choices="load.data"
    :failure="load.error"
  />
</template>
