<script setup lang="ts">
import LoadState from '@/common/LoadState.vue'
import { HEADS } from '@/graph/model'
import CanvasView from './CanvasView.vue'
import ConflictDialog from './ConflictDialog.vue'
import { provideEditor } from './editor'
import EditorToolbar from './EditorToolbar.vue'
import YamlView from './YamlView.vue'

const props = defineProps<{ id?: string }>()

const editor = provideEditor(props.id)
if (!props.id) editor.selected = HEADS.steps
</script>

<template>
  <div class="editor">
    <LoadState :load="editor.draft.load">
      <EditorToolbar />
      <YamlView v-if="editor.view === 'yaml'" class="view" />
      <CanvasView v-else class="view" />
    </LoadState>
    <ConflictDialog :draft="editor.draft" />
  </div>
</template>

<style scoped>
.editor {
  container: editor / inline-size;
  display: flex;
  flex-direction: column;
  height: 100%;
}
.view {
  flex: 1;
  min-height: 0;
}
</style>
