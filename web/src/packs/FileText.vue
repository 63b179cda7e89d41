<!-- One file of one version. Mount it anew for another. `edited` is shown in place of what is stored. -->
<script setup lang="ts">
import { FileQuestionMark } from '@lucide/vue'
import { api } from '@/api'
import CodeSheet from '@/common/CodeSheet.vue'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'

const props = defineProps<{ pack: string; version: number; path: string; edited?: unknown; readonly?: boolean }>()
defineEmits<{ type: [text: string] }>()

const t = texts({
  binary: ['This file is not text, or is too long to show', '这个文件不是文本，或者太长而无法显示'],
  uploaded: ['Save the pack to see this file', '保存技能包后即可查看这个文件'],
})

const stored = useLoad(async (): Promise<{ text?: string | null }> => {
  const { pack: id, path, version, edited } = props
  return edited === undefined ? api.get('/packs/{id}/file', { params: { path: { id }, query: { path, version } } }) : {}
})
</script>

<template>
  <div class="file-text">
    <LoadState v-slot="{ data }" :load="stored">
      <CodeSheet
        v-if="typeof (edited ?? data.text) === 'string'"
        :text="String(edited ?? data.text)"
        :readonly="readonly"
        :aria-label="path"
        @type="$emit('type', $event)"
      />
      <EmptyState v-else :icon="FileQuestionMark" :title="edited ? t.uploaded : t.binary" />
    </LoadState>
  </div>
</template>

<style scoped>
.file-text {
  display: grid;
  height: 55vh;
  overflow: clip;
  border: 1px solid var(--line);
  border-radius: 6px;
}
</style>
