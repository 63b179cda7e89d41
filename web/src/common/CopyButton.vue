<script setup lang="ts">
import { Check, Copy } from '@lucide/vue'
import { refAutoReset } from '@vueuse/core'
import { toValue } from 'vue'
import { words } from '@/language/words'
import IconButton from './IconButton.vue'

const props = defineProps<{ text: string | (() => string) }>()
const isCopied = refAutoReset(false, 1500)

/** The clipboard API is absent on plain HTTP, and a hidden text box loses the focus to a dialog. */
function copy() {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', toValue(props.text))
    event.preventDefault()
  }
  document.addEventListener('copy', fill)
  isCopied.value = document.execCommand('copy')
  document.removeEventListener('copy', fill)
}
</script>

<template>
  <IconButton :icon="isCopied ? Check : Copy" :label="isCopied ? words.copied : words.copy" @click="copy" />
</template>
