<!-- What a listing's card says. -->
<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import FieldRow from '@/tasks/settings/FieldRow.vue'
import { plazaOf, plazaWords, type Listing } from '../plaza'
import type { Card } from './publication'

const props = defineProps<{ kind: Listing['kind']; suggested?: string[] }>()
const card = defineModel<Card>({ required: true })

const t = texts({
  choose: ['Choose, or type a new one', '选择，或输入新的'],
  suggested: ['Suggested', '推荐标签'],
  about: ['What it is for, and when to use it.', '说明它的用途和适用场景。'],
})

const labels = useLoad(() => api.get('/templates/tags', { params: { query: { kind: plazaOf(props.kind) } } }))
const optionsOf = (counted: Schemas['LabelCount'][] = []) => counted.map(({ name }) => ({ value: name, label: name }))
const unused = computed(() => props.suggested?.filter((tag) => !card.value.tags.includes(tag)) ?? [])
const change = (part: Partial<Card>) => (card.value = { ...card.value, ...part })
</script>

<template>
  <TextField
    :model-value="card.name"
    :label="words.name"
    field="name"
    required
    @update:model-value="change({ name: $event ?? '' })"
  />
  <TextField
    :model-value="card.description"
    :label="plazaWords.description"
    :placeholder="t.about"
    field="description"
    type="textarea"
    @update:model-value="change({ description: $event ?? '' })"
  />
  <FieldRow>
    <FormField v-slot="{ id }" :label="plazaWords.category" field="category" required>
      <ChoiceSelect
        :id="id"
        :value="card.category || null"
        :options="optionsOf(labels.data?.categories)"
        :placeholder="t.choose"
        tag
        @update:value="change({ category: $event ?? '' })"
      />
    </FormField>
    <TextField
      :model-value="card.contributor"
      :label="kind === 'task' ? plazaWords.contributor : plazaWords.provider"
      :field="kind === 'outside' ? 'provider' : 'contributor'"
      @update:model-value="change({ contributor: $event ?? '' })"
    />
  </FieldRow>
  <FormField v-slot="{ id }" :label="plazaWords.tags" field="tags">
    <ChoiceSelect
      :id="id"
      :value="card.tags"
      :options="optionsOf(labels.data?.tags)"
      :placeholder="t.choose"
      tag
      multiple
      @update:value="change({ tags: $event })"
    />
    <div v-if="unused.length" class="row wrap small muted">
      {{ t.suggested }}
      <NButton v-for="tag in unused" :key="tag" size="tiny" dashed @click="change({ tags: [...card.tags, tag] })">
        <template #icon><Plus :size="12" /></template>{{ tag }}
      </NButton>
    </div>
  </FormField>
</template>
