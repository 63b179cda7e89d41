<!-- A plaza's cards, under their search, tags and picks. The filter lives in the address. -->
<script setup lang="ts">
import { SearchX, Store } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { NButton, NRadioButton, NRadioGroup } from 'naive-ui'
import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useLoad, usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { useSearch } from '@/configuration/search'
import { shared } from '@/configuration/words'
import { language, texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import ListingCard from './ListingCard.vue'
import PickPanels from './PickPanels.vue'
import { plazaWords, type Plaza } from './plaza'

const props = defineProps<{ plaza: Plaza; mine: boolean }>()

const t = texts({
  search: ['Search by name, tag or author', '搜索名称、标签或作者'],
  anyCategory: ['All categories', '全部分类'],
  anyTag: ['All tags', '全部标签'],
  sort: ['Order', '排序'],
  clear: ['Clear the search and filters', '清除搜索和筛选'],
  empty: ['Nothing has been published here yet', '这里还没有人发布内容'],
  noneMine: ['You have published nothing here yet', '你还没有在这里发布过内容'],
  hint: [
    'Publish what works for you, and others can use it too. Your connections and secrets are never shared.',
    '把好用的发布出来，其他人也能直接用上。你的连接和凭据不会被分享。',
  ],
})
const orderNames = texts({ new: ['Newest', '最新'], used: ['Most used', '最热'], rated: ['Best rated', '好评'] })
const ORDERS = ['new', 'used', 'rated'] as const

const [route, router] = [useRoute(), useRouter()]
const inAddress = (key: string) =>
  computed({
    get: () => [route.query[key]].flat()[0] || null,
    set: (value) => void router.replace({ query: { ...route.query, [key]: value ?? undefined } }),
  })
const [typed, tag, category, order] = [useSearch(), inAddress('tag'), inAddress('category'), inAddress('sort')]
const q = refDebounced(typed, 200)
const sort = computed(() => ORDERS.find((each) => each === order.value) ?? 'new')

const shelf = { kind: props.plaza, mine: props.mine || undefined }
const filter = computed(() => ({
  q: q.value.trim() || undefined,
  tag: tag.value ?? undefined,
  category: category.value ?? undefined,
}))
const isFiltered = computed(() => Object.values(filter.value).some(Boolean))

// The shipped templates come in the reader's language.
const load = usePages(
  (paging) => api.get('/templates', { params: { query: { ...shelf, ...filter.value, sort: sort.value, ...paging } } }),
  { on: () => [filter.value, sort.value, language.value] },
  48,
)
const labels = useLoad(() => api.get('/templates/tags', { params: { query: shelf } }), { on: language })
const optionsOf = (counted: Schemas['LabelCount'][] = []) =>
  counted.map(({ name, count }) => ({ value: name, label: `${name} (${count})` }))
</script>

<template>
  <div class="row wrap" role="search">
    <SearchBox v-model="typed" class="search" :label="t.search" />
    <ChoiceSelect
      v-model:value="category"
      class="choice"
      :label="plazaWords.category"
      :placeholder="t.anyCategory"
      :options="optionsOf(labels.data?.categories)"
      clearable
    />
    <ChoiceSelect
      v-model:value="tag"
      class="choice"
      :label="plazaWords.tags"
      :placeholder="t.anyTag"
      :options="optionsOf(labels.data?.tags)"
      clearable
    />
    <NRadioGroup :value="sort" name="sort" role="radiogroup" :aria-label="t.sort" @update:value="order = $event">
      <NRadioButton v-for="each in ORDERS" :key="each" :value="each" :label="orderNames[each]" />
    </NRadioGroup>
  </div>
  <PickPanels v-if="!mine && !isFiltered" :plaza="plaza" />
  <LoadState :load="load">
    <template #default="{ data }">
      <div class="listings">
        <ListingCard v-for="listing in data.items" :key="listing.id" :listing="listing" />
      </div>
    </template>
    <template #empty>
      <EmptyState v-if="isFiltered" class="card" :icon="SearchX" :title="shared.noMatch">
        <NButton @click="router.replace({ query: { tab: route.query.tab } })">{{ t.clear }}</NButton>
      </EmptyState>
      <EmptyState v-else class="card" :icon="Store" :title="mine ? t.noneMine : t.empty" :hint="t.hint" />
    </template>
  </LoadState>
</template>

<style scoped>
.search {
  flex: 1 1 200px;
  max-width: 320px;
}
.choice {
  flex: 0 1 170px;
  min-width: 0;
}
.n-radio-group {
  margin-left: auto;
}
.listings {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(310px, 100%), 1fr));
  gap: 14px;
}
</style>
