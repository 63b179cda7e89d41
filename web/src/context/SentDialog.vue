<!-- A turn's requests to its model, one at a time, beginning with the last. -->
<script setup lang="ts">
import { NButton, NSelect } from 'naive-ui'
import { computed, ref } from 'vue'
import { api, everything } from '@/api'
import CardDialog from '@/common/CardDialog.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import RequestView from './RequestView.vue'

const props = defineProps<{ title: string; run: string }>()
defineEmits<{ close: [] }>()

const t = texts({
  none: ['There is no request on record for this turn.', '这一轮没有发给模型的请求记录。'],
  request: ['Request', '请求'],
  nth: (number: number, count: number) => [`Request ${number} of ${count}`, `第 ${number} 次请求（共 ${count} 次）`],
  checker: ['checker', '计划审核'],
  failed: ['failed', '失败'],
})

const requests = useLoad(() =>
  everything((query) => api.get('/runs/{id}/requests', { params: { path: { id: props.run }, query } })),
)
const options = computed(() =>
  (requests.data ?? []).map(({ id, step, model, error }, index, all) => ({
    value: id,
    label: [t.nth(index + 1, all.length), step.startsWith('review') && t.checker, model, error && t.failed]
      .filter(Boolean)
      .join(' · '),
  })),
)
const chosen = ref<string>()
const shown = computed(() => chosen.value ?? requests.data?.at(-1)?.id ?? '')
</script>

<template>
  <CardDialog :title="title" :width="900" @close="$emit('close')">
    <LoadState :load="requests">
      <template #empty>
        <p class="muted">{{ t.none }}</p>
      </template>
      <div class="stack sheet">
        <NSelect
          v-if="options.length > 1"
          :value="shown"
          :options="options"
          :aria-label="t.request"
          @update:value="chosen = $event"
        />
        <RequestView :id="shown" :key="shown" :run="run" />
      </div>
    </LoadState>
    <template #footer>
      <div class="row">
        <span class="grow" />
        <NButton @click="$emit('close')">{{ words.close }}</NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
.sheet {
  grid-template-columns: minmax(0, 1fr);
  max-height: calc(100dvh - 200px);
  overflow: auto;
}
</style>
