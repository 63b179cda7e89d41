<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import FormDialog from '@/common/FormDialog.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import CountField from '@/tasks/settings/CountField.vue'
import { versionWords } from './versions'

const props = defineProps<{ agent: string }>()
const emit = defineEmits<{ pruned: [] }>()

const FEWEST_KEPT = 10
const t = texts({
  keep: ['Newest versions to keep', '保留最新的版本数'],
  help: [
    `At least ${FEWEST_KEPT}. Older ones are deleted for good, with any archived rules that only they hold.`,
    `至少 ${FEWEST_KEPT} 个。更早的版本将永久删除，只存在于其中的已归档规则也无法再找回。`,
  ],
})
const keep = ref<number | null>(FEWEST_KEPT)

async function prune() {
  await api.post('/agents/{id}/versions/prune', { params: { path: { id: props.agent } }, body: { keep: keep.value! } })
  emit('pruned')
}
</script>

<template>
  <FormDialog :title="versionWords.prune" :action="words.delete" destroys :send="prune">
    <CountField v-model="keep" field="keep" :label="t.keep" :help="t.help" :min="FEWEST_KEPT" />
  </FormDialog>
</template>
