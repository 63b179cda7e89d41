<script setup lang="ts">
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import { api } from '@/api'
import { useLoad } from '@/common/load'
import PageTabs from '@/common/PageTabs.vue'
import { language, texts } from '@/language'
import { words } from '@/language/words'
import IncidentList from './IncidentList.vue'
import NoteList from './NoteList.vue'
import SuggestionList from './SuggestionList.vue'

const t = texts({
  about: [
    'What went wrong for your agents, and what could be done about it. Nothing changes until you apply a suggestion.',
    '这里是智能体遇到过的问题和改进建议。建议要由你应用之后才会生效。',
  ],
  views: ['Experience', '经验'],
  suggestions: (count: number) => (count ? [`Suggestions (${count})`, `建议（${count}）`] : ['Suggestions', '建议']),
  incidents: ['Incidents', '事件'],
  notes: ['Notes', '注意事项'],
})

const route = useRoute()
const suggestions = useLoad(() => api.get('/suggestions', { params: { query: { language: language.value } } }), {
  on: language,
  every: 5000,
})
const tabs = computed(() => ({
  suggestions: t.suggestions(suggestions.data?.items.length ?? 0),
  incidents: t.incidents,
  notes: t.notes,
}))
const current = computed(() => Object.keys(tabs.value).find((tab) => tab === route.query.tab) ?? 'suggestions')
</script>

<template>
  <div class="page experience">
    <p class="muted">
      {{ t.about }} <RouterLink to="/harness/experience">{{ words.settings }}</RouterLink>
    </p>
    <PageTabs :label="t.views" :tabs="tabs" :current="current" />
    <IncidentList v-if="current === 'incidents'" @deleted="suggestions.reload" />
    <NoteList v-else-if="current === 'notes'" />
    <SuggestionList v-else :load="suggestions" />
  </div>
</template>

<style scoped>
.experience {
  max-width: 1040px;
}
</style>
