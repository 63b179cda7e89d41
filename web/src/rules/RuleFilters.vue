<script setup lang="ts">
import { computed } from 'vue'
import SearchBox from '@/common/SearchBox.vue'
import { texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import type { Filter, STATES } from './filter'
import { categoryName, ruleWords, type Category } from './rules'

const props = defineProps<{ categories?: Category[] }>()
const filter = defineModel<Filter>({ required: true })

const t = texts({ search: ['Search rules', '搜索规则'], state: ['State', '状态'] })
const switches = texts({ on: ['In use', '已启用'], off: ['Switched off', '已停用'] })

const categories = computed(() => props.categories?.map(({ name }) => ({ value: name, label: categoryName(name) })))
const states = computed(() => {
  const { toVerify, enforced, advice } = ruleWords
  const names: Record<keyof typeof STATES, string> = { ...switches, to_verify: toVerify, enforced, advice }
  return Object.entries(names).map(([value, label]) => ({ value, label }))
})
</script>

<template>
  <div class="row wrap filters">
    <SearchBox v-model="filter.search" class="search" :label="t.search" />
    <ChoiceSelect
      v-model:value="filter.category"
      clearable
      class="choice"
      :label="ruleWords.category"
      :placeholder="ruleWords.category"
      :options="categories"
    />
    <ChoiceSelect
      v-model:value="filter.state"
      clearable
      class="choice"
      :label="t.state"
      :placeholder="t.state"
      :options="states"
    />
  </div>
</template>

<style scoped>
.filters {
  flex: 1 1 420px;
}
.search {
  flex: 2 1 170px;
}
.choice {
  flex: 1 1 110px;
  min-width: 0;
}
</style>
