<script setup lang="ts">
import { Sparkles } from '@lucide/vue'
import { NButton, NRadioButton, NRadioGroup } from 'naive-ui'
import { ref, useId } from 'vue'
import { apiIn } from '@/api'
import { hrefIn } from '@/api/space'
import type { Schemas } from '@/api/types'
import EmptyState from '@/common/EmptyState.vue'
import { useFeedback } from '@/common/feedback'
import { formatDate } from '@/common/format'
import { usePages } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import ListTable from '@/configuration/ListTable.vue'
import { shared } from '@/configuration/words'
import { say, texts, type Pair } from '@/language'
import { words } from '@/language/words'
import { markWords, setArchived } from '../marks'
import type { Team } from '../teams'

type Item = Schemas['IdleItem']

const props = defineProps<{ team: Team }>()

const onConnections = ({ name }: Item) => `/configuration/connections?q=${encodeURIComponent(name)}`
const KINDS: Record<Item['kind'], { name: Pair; page(item: Item): string; archive?: 'tasks' | 'agents' }> = {
  task: { name: ['Task', '任务'], page: ({ id }) => `/tasks/${id}`, archive: 'tasks' },
  agent: { name: ['Agent', '智能体'], page: ({ id }) => `/agents/${id}`, archive: 'agents' },
  connection: { name: ['Connection', '连接'], page: onConnections },
  api: { name: ['API', 'API'], page: onConnections },
  pack: { name: ['Skill pack', '技能包'], page: ({ id }) => `/packs/${id}` },
  collection: { name: ['Knowledge', '知识库'], page: ({ id }) => `/knowledge/${id}` },
}

const t = texts({
  about: [
    'Archiving takes a task or an agent out of the lists, and keeps its history. Anything else is deleted on its own page.',
    '任务和智能体归档后不再出现在列表中，历史记录仍会保留。其他资源可到各自的页面删除。',
  ],
  span: ['Not used for', '闲置时长'],
  days: (count: number) => [`${count} days`, `${count} 天`],
  kind: ['Kind', '类型'],
  last: ['Last used', '最近使用'],
  never: ['No use on record', '无使用记录'],
  none: (days: number) => [`Nothing has been idle for ${days} days`, `没有闲置超过 ${days} 天的资源`],
})

const [{ attempt }, days, group] = [useFeedback(), ref(30), useId()]
const idle = usePages(
  (paging) => apiIn(props.team.id).get('/idle', { params: { query: { ...paging, days: days.value } } }),
  { on: days },
)

async function archive({ kind, id }: Item) {
  await attempt(() => setArchived(KINDS[kind].archive!, id, true, props.team.id), markWords.archived)
  await idle.reload()
}
</script>

<template>
  <div class="row wrap">
    <p class="grow muted" style="flex-basis: 300px">{{ t.about }}</p>
    <NRadioGroup v-model:value="days" :name="group" role="radiogroup" :aria-label="t.span">
      <NRadioButton v-for="count in [7, 30, 90, 180]" :key="count" :value="count" :label="t.days(count)" />
    </NRadioGroup>
  </div>
  <LoadState :load="idle">
    <template #empty><EmptyState class="card" :icon="Sparkles" :title="t.none(days)" /></template>
    <template #default="{ data }">
      <ListTable :headings="[words.name, t.kind, t.last, shared.created]" :has-actions="team.role !== 'viewer'">
        <tr v-for="item in data.items" :key="item.id">
          <td>
            <a :href="hrefIn(team.id, KINDS[item.kind].page(item))">{{ item.name }}</a>
          </td>
          <td class="whole">{{ say(KINDS[item.kind].name) }}</td>
          <td class="whole muted">{{ item.last_used_at ? formatDate(item.last_used_at) : t.never }}</td>
          <td class="whole muted">{{ formatDate(item.created_at) }}</td>
          <td v-if="team.role !== 'viewer'" class="actions">
            <NButton v-if="KINDS[item.kind].archive" size="small" @click="archive(item)">{{
              markWords.archive
            }}</NButton>
          </td>
        </tr>
      </ListTable>
    </template>
  </LoadState>
</template>
