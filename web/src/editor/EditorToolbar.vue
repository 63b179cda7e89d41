<script setup lang="ts">
import { Activity, ArrowLeft, History, Redo2, Undo2 } from '@lucide/vue'
import { NButton, NButtonGroup } from 'naive-ui'
import { computed, ref } from 'vue'
import { RouterLink } from 'vue-router'
import { canChange } from '@/api/space'
import IconButton from '@/common/IconButton.vue'
import LockedNote from '@/common/LockedNote.vue'
import TaskStateTag from '@/common/TaskStateTag.vue'
import { HEADS } from '@/graph/model'
import { texts } from '@/language'
import { words } from '@/language/words'
import { useEditor } from './editor'
import ProblemList from './ProblemList.vue'
import { useSaving } from './saving'
import { useShortcuts } from './shortcuts'
import VersionsDialog from './VersionsDialog.vue'

const t = texts({
  back: ['Back to the tasks', '返回任务列表'],
  unnamed: ['Unnamed task', '未命名任务'],
  settings: ['Task settings', '任务设置'],
  unsaved: ['Unsaved', '未保存'],
  undo: ['Undo', '撤销'],
  redo: ['Redo', '重做'],
  view: ['View', '视图'],
  canvas: ['Canvas', '画布'],
  yaml: ['YAML', 'YAML'],
  versions: ['Versions', '历史版本'],
  monitor: ['Monitor', '监控'],
  saveDraft: ['Save as draft', '存为草稿'],
})
const VIEWS = ['canvas', 'yaml'] as const

const editor = useEditor()
const { draft, history } = editor
const { save, isSettled } = useSaving()
const name = computed(() => (typeof draft.document.name === 'string' && draft.document.name) || t.unnamed)
const showsVersions = ref(false)

const undo = () => isSettled() && history.undo()
const redo = () => isSettled() && history.redo()
const switchTo = (view: typeof editor.view) => view !== editor.view && isSettled() && (editor.view = view)
function showSettings() {
  switchTo('canvas')
  editor.selected = HEADS.steps
}
useShortcuts({ 'Ctrl+s': () => save() })
useShortcuts({ 'Ctrl+z': undo, 'Ctrl+Shift+z': redo, 'Ctrl+y': redo }, '[data-own-undo]')
</script>

<template>
  <div class="toolbar row">
    <div class="row subject">
      <RouterLink v-slot="{ href }" to="/tasks" custom>
        <IconButton tag="a" :href="href" :icon="ArrowLeft" :label="t.back" />
      </RouterLink>
      <button class="plain clip name" :title="t.settings" @click="showSettings">{{ name }}</button>
      <TaskStateTag v-if="draft.task" :state="draft.task.state" />
      <span class="small muted unsaved" role="status">{{ editor.isUnsaved ? t.unsaved : '' }}</span>
    </div>
    <div class="row tools">
      <IconButton :icon="Undo2" :label="t.undo" :disabled="!history.canUndo" @click="undo" />
      <IconButton :icon="Redo2" :label="t.redo" :disabled="!history.canRedo" @click="redo" />
      <NButtonGroup size="small" :aria-label="t.view">
        <NButton
          v-for="view in VIEWS"
          :key="view"
          :type="view === editor.view ? 'primary' : 'default'"
          secondary
          :aria-pressed="view === editor.view"
          @click="switchTo(view)"
        >
          {{ t[view] }}
        </NButton>
      </NButtonGroup>
      <ProblemList />
      <template v-if="draft.task">
        <IconButton :icon="History" :label="t.versions" @click="showsVersions = isSettled()" />
        <RouterLink v-slot="{ href }" :to="`/tasks/${draft.task.id}`" custom>
          <IconButton tag="a" :href="href" :icon="Activity" :label="t.monitor" />
        </RouterLink>
      </template>
      <LockedNote v-if="!canChange(draft.task)" needs="admin" />
      <template v-else>
        <NButton size="small" :disabled="draft.isSaving" @click="save(true)">{{ t.saveDraft }}</NButton>
        <NButton size="small" type="primary" :loading="draft.isSaving" @click="save()">{{ words.save }}</NButton>
      </template>
    </div>
    <VersionsDialog v-if="showsVersions && draft.task" :task="draft.task" @close="showsVersions = false" />
  </div>
</template>

<style scoped>
.toolbar {
  padding: 8px 14px 8px 10px;
  border-bottom: 1px solid var(--line);
  background: var(--surface);
}
.subject {
  flex: 1;
  min-width: 0;
}
.name {
  font-weight: 600;
}
.unsaved {
  flex: none;
}
.tools {
  gap: 6px;
  margin-left: auto;
}
@container editor (width < 820px) {
  .toolbar {
    flex-wrap: wrap;
    row-gap: 4px;
  }
  .subject {
    flex-basis: 100%;
  }
}
</style>
