<script setup lang="ts">
import { useTimeoutFn } from '@vueuse/core'
import { NRadioButton, NRadioGroup } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import SearchBox from '@/common/SearchBox.vue'
import { texts } from '@/language'
import { taskStateNames } from '@/language/words'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { markWords } from '@/teams/marks'
import { keyOf } from '../keyOf'
import { STATES, type Filter } from './filter'

const props = defineProps<{ categories: string[] }>()
const filter = defineModel<Filter>({ required: true })

const t = texts({
  search: ['Search tasks', '搜索任务'],
  state: ['State', '状态'],
  all: ['All', '全部'],
  category: ['Category', '分类'],
  anyCategory: ['All categories', '全部分类'],
})

const q = keyOf(filter, 'q', '')
const category = keyOf(filter, 'category', null)
const options = computed(() => props.categories.map((value) => ({ value, label: value })))

const typed = ref(q.value)
const { start: searchSoon } = useTimeoutFn(() => (q.value = typed.value.trim()), 200, { immediate: false })
watch(q, () => q.value !== typed.value.trim() && (typed.value = q.value))

function showOnly(which: string) {
  const state = STATES.find((each) => each === which)
  filter.value = { ...filter.value, state, archived: which === 'archived' || undefined }
}
</script>

<template>
  <div class="row filters" role="search">
    <SearchBox v-model="typed" class="search" :label="t.search" @update:model-value="searchSoon()" />
    <NRadioGroup
      :value="filter.archived ? 'archived' : (filter.state ?? '')"
      name="state"
      role="radiogroup"
      :aria-label="t.state"
      @update:value="showOnly"
    >
      <NRadioButton value="" :label="t.all" />
      <NRadioButton v-for="state in STATES" :key="state" :value="state" :label="taskStateNames[state]" />
      <NRadioButton value="archived" :label="markWords.archived" />
    </NRadioGroup>
    <ChoiceSelect
      v-if="categories.length || category"
      v-model:value="category"
      class="category"
      :label="t.category"
      :placeholder="t.anyCategory"
      :options="options"
      clearable
    />
  </div>
</template>

<style scoped>
.filters {
  flex: 1 1 600px;
  min-width: 0;
}
.search {
  flex: 0 1 300px;
  min-width: 0;
}
.n-radio-group {
  flex: none;
}
.category {
  flex: 0 0 150px;
  min-width: 0;
}
</style>
