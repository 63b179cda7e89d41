<!-- Opens the tree of values. The slot replaces the usual button. -->
<script setup lang="ts">
import { CirclePlus } from '@lucide/vue'
import { NPopover } from 'naive-ui'
import { ref } from 'vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { useScope } from './scope'
import ValuePicker from './ValuePicker.vue'

defineProps<{ isForLoop?: boolean }>()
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

function close(source?: string) {
  isOpen.value = false
  opener?.focus()
  if (source) emit('pick', source)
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
    placement="bottom-end"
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
