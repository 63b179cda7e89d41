<!-- A page that files can be dropped on. While it `isBusy` with them, it asks before it is left. -->
<script setup lang="ts">
import { useDropZone, useEventListener } from '@vueuse/core'
import { NAlert } from 'naive-ui'
import { ref, useTemplateRef } from 'vue'
import { onBeforeRouteLeave, onBeforeRouteUpdate } from 'vue-router'
import { canEdit } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'

const props = defineProps<{ hint: string; isBusy: boolean }>()
const emit = defineEmits<{ dropped: [files: File[]] }>()

const t = texts({
  noFolders: [
    'Folders are not uploaded. Open the folder and drop its files.',
    '不支持上传文件夹，请打开文件夹后拖入其中的文件。',
  ],
  leaveTitle: ['Leave while files are uploading?', '文件还在上传，确定离开？'],
  leaveLoss: ['Unfinished uploads will be cancelled.', '未完成的上传将被取消。'],
  leave: ['Leave', '离开'],
})

const { confirm } = useFeedback()
const mayLeave = () => !props.isBusy || confirm(t.leaveTitle, t.leaveLoss, t.leave)
onBeforeRouteLeave(mayLeave)
onBeforeRouteUpdate((to, from) => to.path === from.path || mayLeave())
useEventListener('beforeunload', (event) => props.isBusy && event.preventDefault())

const hadFolders = ref(false)
const { isOverDropZone } = useDropZone(useTemplateRef<HTMLElement>('page'), (_, { dataTransfer }) => {
  if (!canEdit.value) return
  const items = [...(dataTransfer?.items ?? [])]
  const plain = items.filter((item) => !item.webkitGetAsEntry()?.isDirectory)
  hadFolders.value = plain.length < items.length
  emit(
    'dropped',
    plain.flatMap((item) => item.getAsFile() ?? []),
  )
})
</script>

<template>
  <div ref="page" class="page files">
    <NAlert v-if="hadFolders" type="warning">{{ t.noFolders }}</NAlert>
    <slot />
    <div v-if="canEdit && isOverDropZone" class="drop">
      <span class="card">{{ hint }}</span>
    </div>
  </div>
</template>

<style scoped>
.files {
  position: relative;
  min-height: 100%;
}
.drop {
  position: absolute;
  inset: 8px;
  display: grid;
  place-items: center;
  border: 2px dashed var(--accent);
  border-radius: 10px;
  background: var(--accent-soft);
  color: var(--accent);
  pointer-events: none;
}
</style>
