<script setup lang="ts">
import { NSwitch } from 'naive-ui'
import { ref } from 'vue'
import { useFeedback } from '@/common/feedback'
import { canMarkCritical, markWords, setCritical, type Markable } from './marks'

const props = defineProps<{ kind: Markable; of: { id: string; critical?: boolean } }>()
const emit = defineEmits<{ changed: [] }>()

const [{ attempt }, isBusy] = [useFeedback(), ref(false)]

async function mark(critical: boolean) {
  isBusy.value = true
  if (await attempt(() => setCritical(props.kind, props.of.id, critical))) emit('changed')
  isBusy.value = false
}
</script>

<template>
  <span v-if="canMarkCritical" class="row small muted critical" :title="markWords.criticalHelp">
    <NSwitch
      size="small"
      :value="of.critical"
      :loading="isBusy"
      :aria-label="markWords.critical"
      @update:value="mark"
    />
    {{ markWords.critical }}
  </span>
</template>

<style scoped>
.critical {
  flex: none;
  gap: 6px;
  margin: 0 4px;
}
</style>
