<!-- Patterns of skills' names, with what they match today. -->
<script setup lang="ts">
import { computed } from 'vue'
import { api } from '@/api'
import { describeError } from '@/api/error'
import FormField from '@/common/FormField.vue'
import { useLoad } from '@/common/load'
import { useSkills } from '@/common/skills'
import { plural, texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'

const MOST_NAMED = 12

defineProps<{ field: string; label: string }>()
const patterns = defineModel<string[]>({ default: () => [] })

const t = texts({
  hint: ['Choose skills, or type a pattern such as http.*', '选择技能，或输入 http.* 这样的匹配规则'],
  unmatched: (pattern: string) => [`“${pattern}” matches no skill`, `“${pattern}”没有匹配到任何技能`],
  matched: (count: number) => [`Matches ${plural(count, 'skill')}`, `匹配 ${count} 个技能`],
  comma: [', ', '、'],
})

const { load, titleOf } = useSkills()
const options = computed(() => load.data?.map(({ name }) => ({ value: name, label: `${name} · ${titleOf(name)}` })))
const tried = useLoad(
  async () => {
    const body = { patterns: patterns.value }
    return body.patterns.length ? (await api.post('/harness/guard/matches', { body })).items : []
  },
  { on: patterns },
)
const matched = computed(() => [...new Set(tried.data?.flatMap(({ skills }) => skills))])
const unmatched = computed(() => tried.data?.filter(({ skills }) => !skills.length))
</script>

<template>
  <FormField :field="field">
    <ChoiceSelect v-model:value="patterns" tag multiple :label="label" :options="options" :placeholder="t.hint" />
    <p v-if="tried.error" class="small bad" role="alert">{{ describeError(tried.error) }}</p>
    <template v-else>
      <p v-for="{ pattern } in unmatched" :key="pattern" class="small unmatched">{{ t.unmatched(pattern) }}</p>
      <details v-if="matched.length" class="small muted" :open="matched.length <= MOST_NAMED">
        <summary>{{ t.matched(matched.length) }}</summary>
        {{ matched.map((name) => titleOf(name)).join(t.comma) }}
      </details>
    </template>
  </FormField>
</template>

<style scoped>
.unmatched {
  color: var(--warn);
  overflow-wrap: anywhere;
}
summary {
  cursor: pointer;
}
</style>
