<script setup lang="ts">
import { FileUp, Globe, Share2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, defineAsyncComponent, ref } from 'vue'
import { useRoute } from 'vue-router'
import { api } from '@/api'
import { canEdit } from '@/api/space'
import PageTabs from '@/common/PageTabs.vue'
import { texts } from '@/language'
import HistoryList from './HistoryList.vue'
import ListingShelf from './ListingShelf.vue'
import { plazaNames, plazaWords, type Plaza } from './plaza'

const FileDialog = defineAsyncComponent(() => import('./import/FileDialog.vue'))
const OutsideDialog = defineAsyncComponent(() => import('./agents/OutsideDialog.vue'))
const PublishDialog = defineAsyncComponent(() => import('./publish/PublishDialog.vue'))

defineProps<{ plaza: Plaza }>()

const t = texts({ task: ['Publish a task', '发布任务'], agent: ['Publish an agent', '发布智能体'] })
const tabs = texts({ all: ['Browse', '浏览'], mine: ['Published by me', '我发布的'], history: ['History', '操作记录'] })

const route = useRoute()
const tab = computed(() => Object.keys(tabs).find((name) => name === route.query.tab) ?? 'all')
const showing = ref<'file' | 'outside' | 'publish'>()
</script>

<template>
  <div class="page">
    <div class="row wrap head">
      <PageTabs class="tabs" :label="plazaNames[plaza]" :tabs="tabs" :current="tab" />
      <div v-if="canEdit" class="row wrap">
        <NButton @click="showing = 'file'">
          <template #icon><FileUp :size="15" /></template>{{ plazaWords.fromFile }}
        </NButton>
        <NButton v-if="plaza === 'agent'" @click="showing = 'outside'">
          <template #icon><Globe :size="15" /></template>{{ plazaWords.register }}
        </NButton>
        <NButton type="primary" @click="showing = 'publish'">
          <template #icon><Share2 :size="15" /></template>{{ t[plaza] }}
        </NButton>
      </div>
    </div>
    <div v-if="tab === 'history'" class="card">
      <HistoryList
        :page="(paging) => api.get('/templates/history', { params: { query: { kind: plaza, ...paging } } })"
        named
      />
    </div>
    <ListingShelf v-else :key="tab" :plaza="plaza" :mine="tab === 'mine'" />
    <FileDialog v-if="showing === 'file'" @close="showing = undefined" />
    <OutsideDialog v-else-if="showing === 'outside'" @close="showing = undefined" />
    <PublishDialog v-else-if="showing === 'publish'" :kind="plaza" @close="showing = undefined" />
  </div>
</template>

<style scoped>
.head {
  gap: 12px 20px;
  align-items: end;
}
.tabs {
  flex: 1 1 280px;
}
</style>
