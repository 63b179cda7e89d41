<!-- Renames and deletes personal templates. -->
<script setup lang="ts">
import { Bookmark, Trash2 } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { api } from '@/api'
import CardDialog from '@/common/CardDialog.vue'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import LoadState from '@/common/LoadState.vue'
import { useSkills } from '@/common/skills'
import { shared } from '@/configuration/words'
import { texts } from '@/language'
import { words } from '@/language/words'
import { iconOf } from '@/steps/skillIcons'
import { savedWords, useSavedSteps, type SavedStep } from './saved'

defineEmits<{ close: [] }>()

const t = texts({
  none: ['You have no template', '还没有模板'],
  stays: ['Steps that were made from it stay as they are.', '已经用它添加的步骤不受影响。'],
  change: [
    'To change a template’s parameters, add it as a step, edit that, and save it under the same name.',
    '要修改模板的参数，请先把它添加为步骤，改好后用同一名称再次保存。',
  ],
})

const [saved, { attempt, confirm }, { titleOf }] = [useSavedSteps(), useFeedback(), useSkills()]

async function rename({ id, description, skill, with: parameters }: SavedStep, name: string) {
  const body = { name: name.trim(), description, skill, with: parameters }
  await attempt(() => api.put('/step-templates/{id}', { params: { path: { id } }, body }), words.saved)
  await saved.reload()
}

async function remove({ id, name }: SavedStep) {
  if (!(await confirm(shared.deleteTitle(name), t.stays, words.delete))) return
  await attempt(() => api.delete('/step-templates/{id}', { params: { path: { id } } }), shared.deleted)
  await saved.reload()
}
</script>

<template>
  <CardDialog :title="savedWords.mine" :width="560" @close="$emit('close')">
    <LoadState :load="saved">
      <template #default="{ data }">
        <ul class="plain stack">
          <li v-for="step in data" :key="step.id" class="row" :aria-label="step.name">
            <component :is="iconOf(step.skill)" :size="16" class="link" />
            <NInput
              class="grow"
              :default-value="step.name"
              :input-props="{ 'aria-label': words.name }"
              placeholder=""
              @change="rename(step, $event)"
            />
            <span class="grow clip small muted" :title="step.description">
              {{ step.description || titleOf(step.skill) }}
            </span>
            <IconButton :icon="Trash2" :label="words.delete" @click="remove(step)" />
          </li>
        </ul>
      </template>
      <template #empty><EmptyState :icon="Bookmark" :title="t.none" /></template>
    </LoadState>
    <template #footer>
      <div class="row">
        <p class="grow small muted">{{ t.change }}</p>
        <NButton @click="$emit('close')">{{ words.close }}</NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
ul {
  gap: 8px;
}
</style>
