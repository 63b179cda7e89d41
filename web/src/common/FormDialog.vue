<!-- A form in a dialog. Mount it with `v-if`; it emits `close` when it is dismissed or has been sent. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { words } from '@/language/words'
import CardDialog from './CardDialog.vue'
import SubmitForm from './SubmitForm.vue'

const props = defineProps<{
  title: string
  /** The button's text; "Save" unless named. */
  action?: string
  /** The action cannot be undone, and its button is red. */
  destroys?: boolean
  width?: number
  /** If it gives `false`, the dialog stays open. */
  send: () => Promise<unknown>
  fieldOf?: Record<string, string>
}>()
const emit = defineEmits<{ close: [] }>()
/** Escape then no longer closes it. */
const isTypedIn = ref(false)

async function sendAndClose() {
  if ((await props.send()) !== false) emit('close')
}
</script>

<template>
  <CardDialog
    :title="title"
    :mask-closable="false"
    :close-on-esc="!isTypedIn"
    :width="width ?? 460"
    @close="emit('close')"
  >
    <SubmitForm :send="sendAndClose" :field-of="fieldOf" @input="isTypedIn = true">
      <slot />
      <template #actions="{ isBusy }">
        <div class="row">
          <div class="row grow"><slot name="aside" /></div>
          <NButton @click="emit('close')">{{ words.cancel }}</NButton>
          <NButton :type="destroys ? 'error' : 'primary'" attr-type="submit" :loading="isBusy">{{
            action ?? words.save
          }}</NButton>
        </div>
      </template>
    </SubmitForm>
  </CardDialog>
</template>
