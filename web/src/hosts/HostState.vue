<script setup lang="ts">
import { computed } from 'vue'
import type { Tone } from '@/common/theme'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import type { Host } from './hosts'

const props = defineProps<{ host: Host; isChecking: boolean }>()

const t = texts({
  checking: ['Checking', '检测中'],
  unchecked: ['Not checked', '尚未检测'],
  busy: (count: number) => [`${count} running`, `${count} 项执行中`],
  connected: ['Connected', '已连接'],
  reachable: ['Reachable', '可连接'],
  unconfirmed: ['Key not confirmed', '密钥待确认'],
  changed: ['Key changed', '密钥已改变'],
  refused: ['Login refused', '登录被拒绝'],
  failed: ['Cannot connect', '无法连接'],
})

const state = computed((): [Tone, string] => {
  const { busy, logins, terminals, last_login: last } = props.host
  if (props.isChecking) return ['accent', t.checking]
  if (!last) return ['idle', t.unchecked]
  if (last.code === 'unknown_host_key') return ['warn', t.unconfirmed]
  if (last.code === 'changed_host_key') return ['bad', t.changed]
  if (last.code === 'bad_credentials') return ['bad', t.refused]
  if (last.code !== 'connected') return ['bad', t.failed]
  return busy ? ['accent', t.busy(busy)] : ['good', logins || terminals ? t.connected : t.reachable]
})
</script>

<template>
  <ToneTag :tone="state[0]">{{ state[1] }}</ToneTag>
</template>
