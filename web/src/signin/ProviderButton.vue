<!-- With `aside` this page stays as it is, and `done` says when the other window has logged in. -->
<script setup lang="ts">
import { useBroadcastChannel } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { useFeedback } from '@/common/feedback'
import { CHANNEL, depart, departInWindow } from './provider'

const props = defineProps<{ aside?: boolean; afresh?: boolean }>()
const emit = defineEmits<{ done: [] }>()

const { attempt } = useFeedback()
const isBusy = ref(false)
const { channel } = useBroadcastChannel({ name: CHANNEL })

async function go() {
  if (props.aside) {
    channel.value!.onmessage = () => emit('done')
    return departInWindow(props.afresh)
  }
  isBusy.value = true
  await attempt(() => depart(location.search + location.hash))
  isBusy.value = false
}
</script>

<template>
  <NButton block :loading="isBusy" @click="go"><slot /></NButton>
</template>
