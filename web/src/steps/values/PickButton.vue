<!-- Opens the tree of values. The slot replaces the usual button. -->
<script setup lang="ts">
import { CirclePlus } from '@lucide/vue'
import { NPopover } from 'naive-ui'
import { nextTick, ref } from 'vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { useScope } from './scope'
import ValuePicker from './ValuePicker.vue'

/** `isAtStart` is for a button at the start of its line, from which the tree opens to the right. */
defineProps<{ isForLoop?: boolean; isAtStart?: boolean }>()
const emit = defineEmits<{ pick: [source: string] }>()
defineSlots<{ default?(props: { open(event: Event): void }): unknown }>()

const t = texts({ insert: ['Insert a value', '插入值'] })

const scope = useScope()!
const isOpen = ref(false)
let opener: HTMLElement | undefined

function open(event: Event) {
  opener = event.currentTarget as HTMLElement
  isOpen.value = !isOpen.value
}

/** The button may make way for what was picked, and the focus then stays in its field. */
async function close(source?: string) {
  const field = opener?.closest('.form-field')
  isOpen.value = false
  opener?.focus()
  if (source) emit('pick', source)
  await nextTick()
  if (!opener?.isConnected) field?.querySelector<HTMLElement>('.value-box > :first-child')?.focus()
}

/** A test that was started here may ask questions in a dialog. */
function dismiss({ target }: MouseEvent) {
  const isInDialog = scope.trials.testing && (target as Element).closest('.n-modal-container')
  if (!isInDialog && !opener?.contains(target as Node)) isOpen.value = false
}
</script>

<template>
  <NPopover
    :show="isOpen"
    trigger="manual"
    :placement="isAtStart ? 'bottom-start' : 'bottom-end'"
    :show-arrow="false"
    style="padding: 0"
    @clickoutside="dismiss"
  >
    <template #trigger>
      <slot :open="open">
        <IconButton :icon="CirclePlus" :label="t.insert" type="primary" aria-haspopup="dialog" @click="open" />
      </slot>
    </template>
    <ValuePicker :scope="scope" :is-for-loop="isForLoop" @pick="close" @close="close()" />
  </NPopover>
</template>
