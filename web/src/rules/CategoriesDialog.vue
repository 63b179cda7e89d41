<script setup lang="ts">
import { Pencil, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { shallowRef } from 'vue'
import { api } from '@/api'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import IconButton from '@/common/IconButton.vue'
import AddButton from '@/configuration/AddButton.vue'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import CategoryDialog from './CategoryDialog.vue'
import CategoryTag from './CategoryTag.vue'
import { aboutCategory, ruleWords, type Category } from './rules'

const props = defineProps<{ agent: string; categories: Category[] }>()
const emit = defineEmits<{ changed: []; close: [] }>()

const t = texts({
  facts: (count: number, priority: number) => [
    `${plural(count, 'rule')} · priority ${priority}`,
    `${count} 条规则 · 优先级 ${priority}`,
  ],
})

const { attempt } = useFeedback()
const editing = shallowRef<{ category?: Category }>()

async function remove({ name }: Category) {
  const path = { id: props.agent, name }
  if (await attempt(() => api.delete('/agents/{id}/rule-categories/{name}', { params: { path } }))) emit('changed')
}
</script>

<template>
  <CardDialog :title="ruleWords.categories" :width="620" @close="emit('close')">
    <ul class="plain stack">
      <li v-for="category in categories" :key="category.name" class="row">
        <div class="grow">
          <div class="row wrap">
            <CategoryTag :category="category.name" />
            <span class="small muted">{{ t.facts(category.count, category.priority) }}</span>
          </div>
          <p class="small">{{ aboutCategory(category) }}</p>
        </div>
        <template v-if="!category.built_in">
          <IconButton :icon="Trash2" :label="words.delete" @click="remove(category)" />
          <IconButton :icon="Pencil" :label="words.edit" @click="editing = { category }" />
        </template>
      </li>
    </ul>
    <CategoryDialog
      v-if="editing"
      :agent="agent"
      :category="editing.category"
      @saved="emit('changed')"
      @close="editing = undefined"
    />
    <template #footer>
      <div class="row">
        <AddButton @click="editing = {}">{{ ruleWords.addCategory }}</AddButton>
        <span class="grow" />
        <NButton @click="emit('close')">{{ words.close }}</NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
p {
  margin-top: 3px;
}
</style>
