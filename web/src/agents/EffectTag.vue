<!-- The most that a skill's call can do. -->
<script setup lang="ts">
import { computed } from 'vue'
import type { Skill } from '@/api/types'
import { startsSteps } from '@/common/skills'
import type { Tone } from '@/common/theme'
import ToneTag from '@/common/ToneTag.vue'
import { say, type Pair } from '@/language'

const props = defineProps<{ skill: Skill }>()

const EFFECTS: Record<Skill['effect'] | 'starts', { tone: Tone; name: Pair }> = {
  read: { tone: 'idle', name: ['Only reads', '只读'] },
  starts: { tone: 'accent', name: ['Starts other work', '发起其他工作'] },
  write: { tone: 'warn', name: ['May change things', '可能修改'] },
  send: { tone: 'warn', name: ['Sends', '对外发送'] },
  destructive: { tone: 'bad', name: ['May delete', '可能删除'] },
}
const effect = computed(() => EFFECTS[startsSteps(props.skill) ? 'starts' : props.skill.effect])
</script>

<template>
  <ToneTag :tone="effect.tone">{{ say(effect.name) }}</ToneTag>
</template>
