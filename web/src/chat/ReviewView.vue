<!-- The checker's verdict on the calls that follow it. -->
<script setup lang="ts">
import { Scale } from '@lucide/vue'
import { computed } from 'vue'
import type { Step } from '@/api/types'
import StatusTag from '@/common/StatusTag.vue'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import { describeFailure } from '@/language/server/failure'

const props = defineProps<{ step: Step }>()

const t = texts({
  title: ['Checker', '计划审核'],
  approved: ['Approved', '通过'],
  rejected: ['Rejected', '未通过'],
})

const verdict = computed(() => props.step.output as { approved: boolean; reason: string; model?: string } | null)
</script>

<template>
  <div class="review small" role="group" :aria-label="t.title">
    <div class="row muted">
      <Scale :size="15" />
      <span>{{ t.title }}</span>
      <StatusTag v-if="!verdict" :status="step.status" />
      <ToneTag v-else-if="verdict.approved" tone="good">{{ t.approved }}</ToneTag>
      <ToneTag v-else tone="warn">{{ t.rejected }}</ToneTag>
      <span class="clip faint">{{ verdict?.model }}</span>
    </div>
    <p v-if="verdict?.reason" class="muted">{{ verdict.reason }}</p>
    <p v-else-if="step.waiting_for && step.error" class="muted">{{ describeFailure(step.error) }}</p>
  </div>
</template>

<style scoped>
.review {
  padding: 0 13px;
}
p {
  margin-top: 2px;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
