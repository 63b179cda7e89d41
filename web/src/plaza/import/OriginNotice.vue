<!-- On a task's or an agent's page: the template that it came from, its open slots, and any update. -->
<script setup lang="ts">
import { Store } from '@lucide/vue'
import { NAlert, NButton } from 'naive-ui'
import { computed, defineAsyncComponent, ref, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { canChange } from '@/api/space'
import type { Task } from '@/api/types'
import CardDialog from '@/common/CardDialog.vue'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import { plural, say, texts } from '@/language'
import { words } from '@/language/words'
import { listingPath } from '../links'
import { plazaWords } from '../plaza'
import RightList from '../RightList.vue'
import { slotTitle } from '../slots'
import { readOrigin, type Owned } from './origin'

const BindDialog = defineAsyncComponent(() => import('./BindDialog.vue'))
const UpgradeDialog = defineAsyncComponent(() => import('./UpgradeDialog.vue'))

/** It is read again whenever `revision` changes. */
const props = defineProps<{ owned: Owned; revision: string; task?: Task }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  from: ['From the template', '来自模板'],
  edited: ['edited since', '已自行修改'],
  bindings: ['Connections and values', '连接与取值'],
  open: (count: number) => [
    `${plural(count, 'blank')} must be filled before it can run:`,
    `还有 ${count} 处空缺，补充后才能运行：`,
  ],
  fill: ['Fill in', '去补充'],
  update: (version: number) => [`Version ${version} of its template is out.`, `模板已发布第 ${version} 版。`],
  asks: ['It asks for new rights.', '新版本需要新的权限。'],
  review: ['Review the update', '查看更新'],
  updated: ['Updated', '已更新'],
  task: ['It is ready. Try it with “Run now”.', '已准备就绪，可以点击“立即执行”试一试。'],
  agent: ['It is ready.', '已准备就绪。'],
})

const [route, router, { success }] = [useRoute(), useRouter(), useFeedback()]
const load = useLoad(() => readOrigin(props.owned), { on: () => props.revision })
const showing = ref<'slots' | 'update' | 'rights'>()
const mayChange = computed(() => canChange(props.task))
const open = computed(() => {
  const slots = load.data?.slots ?? []
  return slots.filter(({ open }) => open).map(({ name = '' }) => slotTitle(name, slots))
})

watch(
  () => load.data,
  (origin) => {
    if (!origin || !route.query.imported) return
    if (open.value.length) showing.value = 'slots'
    else success(t[props.owned.kind])
    void router.replace({ query: {} })
  },
)

async function changed(message: string) {
  emit('changed')
  await load.reload()
  success(open.value.length ? words.saved : message)
}
</script>

<template>
  <template v-if="load.data">
    <p class="row wrap small muted origin">
      <span class="row">
        <Store :size="13" />{{ t.from }}
        <RouterLink v-if="load.data.template" :to="listingPath({ kind: owned.kind, id: load.data.template })">
          {{ load.data.name }}
        </RouterLink>
        <template v-else>{{ load.data.name }}</template>
      </span>
      <span>{{
        [plazaWords.version(load.data.version), load.data.edited && t.edited].filter(Boolean).join(' · ')
      }}</span>
      <button class="plain link" @click="showing = 'rights'">{{ plazaWords.touches }}</button>
      <button v-if="mayChange && load.data.slots.length" class="plain link" @click="showing = 'slots'">
        {{ t.bindings }}
      </button>
    </p>
    <NAlert v-if="open.length" type="warning">
      <div class="row">
        <span class="grow">{{ t.open(open.length) }} {{ open.join(say([', ', '、'])) }}</span>
        <NButton v-if="mayChange" size="small" type="primary" @click="showing = 'slots'">{{ t.fill }}</NButton>
      </div>
    </NAlert>
    <NAlert v-if="load.data.update" type="info">
      <div class="row">
        <span class="grow"
          >{{ t.update(load.data.update.version) }} {{ load.data.update.new_rights.length ? t.asks : '' }}</span
        >
        <NButton v-if="mayChange" size="small" @click="showing = 'update'">{{ t.review }}</NButton>
      </div>
    </NAlert>
    <BindDialog
      v-if="showing === 'slots'"
      :owned="owned"
      :origin="load.data"
      :task="task"
      @bound="changed(t[owned.kind])"
      @close="showing = undefined"
    />
    <UpgradeDialog
      v-else-if="showing === 'update' && load.data.update"
      :owned="owned"
      :origin="load.data"
      :update="load.data.update"
      :task="task"
      @upgraded="changed(t.updated)"
      @close="showing = undefined"
    />
    <CardDialog v-else-if="showing === 'rights'" :title="plazaWords.touches" :width="540" @close="showing = undefined">
      <RightList :rights="load.data.rights" :slots="load.data.slots" />
      <template #footer
        ><NButton @click="showing = undefined">{{ words.close }}</NButton></template
      >
    </CardDialog>
  </template>
</template>

<style scoped>
.origin {
  gap: 2px 16px;
  overflow-wrap: anywhere;
}
.origin > .row {
  gap: 5px;
}
.n-button {
  margin-block: -3px;
}
</style>
