<!-- Says that a task, an agent or a skill is critical or archived. -->
<script setup lang="ts">
import ToneTag from '@/common/ToneTag.vue'
import { markWords } from './marks'

defineProps<{ of: { critical?: boolean; archived?: boolean } }>()
</script>

<template>
  <ToneTag v-if="of.critical" tone="warn" :title="markWords.criticalHelp">{{ markWords.critical }}</ToneTag>
  <ToneTag v-if="of.archived" tone="idle" :title="markWords.archivedHelp">{{ markWords.archived }}</ToneTag>
</template>
