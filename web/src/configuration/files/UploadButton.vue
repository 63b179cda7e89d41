<!-- Uploads one file, for a form that asks for one. -->
<script setup lang="ts">
import { Upload } from '@lucide/vue'
import { useFileDialog } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { useFeedback } from '@/common/feedback'
import { texts } from '@/language'
import { useUploads } from './uploads'

const props = defineProps<{ folder?: string }>()
const emit = defineEmits<{ uploaded: [path: string] }>()
const t = texts({ upload: ['Upload', '上传'] })

const { attempt } = useFeedback()
const { add, isBusy } = useUploads((path) => emit('uploaded', path))
const picker = useFileDialog({ multiple: false, reset: true })

picker.onChange((files) =>
  attempt(async () => {
    const [entry] = await add(files ?? [], props.folder ?? '')
    if (entry?.error) throw entry.error
  }),
)
</script>

<template>
  <NButton :loading="isBusy" @click="picker.open()">
    <template #icon><Upload :size="15" /></template>
    {{ t.upload }}
  </NButton>
</template>
