<script setup lang="ts">
import { Pencil, StickyNote, Trash2 } from '@lucide/vue'
import { shallowRef } from 'vue'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import AddButton from '@/configuration/AddButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import RelativeTime from '@/tasks/list/RelativeTime.vue'
import EntryCard from './EntryCard.vue'
import type { Draft, Note } from './experience'
import NoteDialog from './NoteDialog.vue'

const t = texts({
  about: [
    'An agent reads its notes, and those on its skills, before every answer.',
    '智能体每次回答之前，都会先读给它的注意事项，以及它所用技能的注意事项。',
  ],
  add: ['New note', '新建注意事项'],
  edit: ['Edit the note', '编辑注意事项'],
  deleteTitle: ['Delete this note?', '删除这条注意事项？'],
  none: ['There are no notes yet', '还没有注意事项'],
})

const { attempt, confirm } = useFeedback()
const notes = useLoad(() => api.get('/skill-notes'))
const edited = shallowRef<Draft & { id?: string }>()

async function save(body: Draft) {
  const id = edited.value?.id
  await (id ? api.put('/skill-notes/{id}', { params: { path: { id } }, body }) : api.post('/skill-notes', { body }))
  await notes.reload()
}

async function remove({ id, text }: Note) {
  if (!(await confirm(t.deleteTitle, text, words.delete))) return
  await attempt(() => api.delete('/skill-notes/{id}', { params: { path: { id } } }))
  await notes.reload()
}
</script>

<template>
  <div class="row">
    <p class="grow muted">{{ t.about }}</p>
    <AddButton v-if="canEdit" type="primary" @click="edited = { text: '' }">{{ t.add }}</AddButton>
  </div>
  <LoadState :load="notes">
    <template #empty><EmptyState class="card" :icon="StickyNote" :title="t.none" /></template>
    <template #default="{ data }">
      <EntryCard v-for="note in data.items" :key="note.id" :skill="note.skill" :agent="note.agent" :text="note.text">
        <template #facts>{{ note.author }} · <RelativeTime :at="note.updated_at" /></template>
        <template v-if="canEdit" #actions>
          <IconButton :icon="Pencil" :label="words.edit" @click="edited = note" />
          <IconButton :icon="Trash2" :label="words.delete" @click="remove(note)" />
        </template>
      </EntryCard>
    </template>
  </LoadState>
  <NoteDialog
    v-if="edited"
    :title="edited.id ? t.edit : t.add"
    :note="edited"
    :save="save"
    @close="edited = undefined"
  />
</template>
