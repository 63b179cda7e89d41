<!-- Edits a pack's files. All the changes are saved together, as one version. -->
<script setup lang="ts">
import { FilePlus, Trash2, Upload } from '@lucide/vue'
import { useFileDialog } from '@vueuse/core'
import { NButton } from 'naive-ui'
import { computed, reactive, ref } from 'vue'
import { api } from '@/api'
import { ApiError } from '@/api/error'
import { refusal } from '@/api/refusal'
import { canChange } from '@/api/space'
import { useFeedback } from '@/common/feedback'
import FormDialog from '@/common/FormDialog.vue'
import IconButton from '@/common/IconButton.vue'
import PanelCard from '@/common/PanelCard.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import TextField from '@/common/TextField.vue'
import { guardUnsaved } from '@/common/unsaved'
import { texts } from '@/language'
import { words } from '@/language/words'
import FileText from './FileText.vue'
import { contentOf, MAIN_FILE, type PackDetail } from './packs'

const props = defineProps<{ pack: PackDetail; reload: () => Promise<void> }>()

const t = texts({
  files: ['Files', '文件'],
  add: ['New file', '新建文件'],
  upload: ['Upload files beside this one', '上传文件到当前文件所在目录'],
  remove: ['Remove this file', '移除这个文件'],
  path: ['Path', '路径'],
  taken: ['Give a path that the pack does not have yet.', '请填写技能包中还没有的路径。'],
  changed: ['Changed', '已修改'],
  discard: ['Discard changes', '放弃修改'],
  stale: [
    'Someone else has just saved this pack. Saving again puts your files in place of theirs, which stay among the versions.',
    '其他人刚刚保存过这个技能包。再次保存会用你修改的文件取代对方的，对方的内容仍保留在历史版本中。',
  ],
})

const { attempt, success } = useFeedback()
/** Null removes a file. */
const edits = reactive(new Map<string, string | { base64: string } | null>())
let editedVersion = props.pack.version
const [picked, newPath] = [ref(MAIN_FILE), ref<string>()]

const paths = computed(() => {
  const all = new Set([MAIN_FILE, ...props.pack.files.map(({ path }) => path), ...edits.keys()])
  return [...all].filter((path) => edits.get(path) !== null)
})
const chosen = computed(() => (paths.value.includes(picked.value) ? picked.value : MAIN_FILE))
/** Changes when the text that was loaded may no longer be the one to show. */
const loads = ref(0)

function edit(path: string, content: string | { base64: string } | null) {
  if (!edits.size) editedVersion = props.pack.version
  edits.set(path, content)
  picked.value = path
}

function discard() {
  edits.clear()
  loads.value++
}

async function addFile() {
  const path = newPath.value?.trim()
  if (!path || paths.value.includes(path)) throw refusal({ field: 'path', message: t.taken })
  edit(path, '')
}

const picker = useFileDialog({ reset: true })
picker.onChange((files) =>
  attempt(async () => {
    const folder = chosen.value.replace(/[^/]*$/, '')
    for (const file of [...(files ?? [])]) edit(folder + file.name, await contentOf(file))
  }),
)

async function save() {
  const [params, sent] = [{ path: { id: props.pack.id } }, [...edits]]
  const body = { files: Object.fromEntries(sent), version: editedVersion }
  const saved = await api.patch('/packs/{id}', { params, body }).catch(async (error: unknown) => {
    if (!(error instanceof ApiError && error.code === 'conflict')) throw error
    await props.reload()
    editedVersion = props.pack.version
    throw refusal({ field: '', message: t.stale })
  })
  await props.reload()
  editedVersion = saved.version
  // What was typed meanwhile is still to be saved.
  for (const [path, content] of sent) if (edits.get(path) === content) edits.delete(path)
  loads.value++
  success(words.saved)
}

const isEditable = computed(() => !props.pack.built_in && canChange(props.pack))
guardUnsaved(() => edits.size > 0)
defineExpose({ discard })
</script>

<template>
  <PanelCard :title="t.files">
    <template v-if="isEditable" #aside>
      <IconButton :icon="FilePlus" :label="t.add" @click="newPath = ''" />
      <IconButton :icon="Upload" :label="t.upload" @click="picker.open()" />
      <IconButton :icon="Trash2" :label="t.remove" :disabled="chosen === MAIN_FILE" @click="edit(chosen, null)" />
    </template>
    <SubmitForm :send="save">
      <div class="files">
        <div class="list">
          <button
            v-for="path in paths"
            :key="path"
            type="button"
            class="plain row mono"
            :aria-current="path === chosen"
            :title="path"
            @click="picked = path"
          >
            <span class="grow clip">{{ path }}</span>
            <span v-if="edits.has(path)" class="link" role="img" :aria-label="t.changed">●</span>
          </button>
        </div>
        <FileText
          :key="`${loads} ${pack.version} ${chosen}`"
          :pack="pack.id"
          :version="pack.version"
          :path="chosen"
          :edited="edits.get(chosen)"
          :readonly="!isEditable"
          @type="edit(chosen, $event)"
        />
      </div>
      <template #actions="{ isBusy }">
        <div v-if="isEditable" class="row actions">
          <NButton :disabled="!edits.size" @click="discard">{{ t.discard }}</NButton>
          <NButton type="primary" attr-type="submit" :disabled="!edits.size" :loading="isBusy">
            {{ words.save }}
          </NButton>
        </div>
      </template>
    </SubmitForm>
    <FormDialog
      v-if="newPath !== undefined"
      :title="t.add"
      :action="words.add"
      :send="addFile"
      @close="newPath = undefined"
    >
      <TextField
        :model-value="newPath"
        :label="t.path"
        field="path"
        placeholder="scripts/report.py"
        @update:model-value="newPath = $event ?? ''"
      />
    </FormDialog>
  </PanelCard>
</template>

<style scoped>
.files {
  display: grid;
  grid-template-columns: 240px minmax(0, 1fr);
  gap: 14px;
}
.list {
  max-height: 55vh;
  overflow: auto;
}
.list button {
  width: 100%;
  padding: 5px 8px;
  border-radius: 6px;
  font: 12.5px / 1.55 var(--mono);
}
.list [aria-current='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}
.actions {
  justify-content: end;
}
@media (max-width: 900px) {
  .files {
    grid-template-columns: minmax(0, 1fr);
  }
  .list {
    max-height: 20vh;
  }
}
</style>
