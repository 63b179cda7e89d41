<script setup lang="ts">
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import { isAdmin, isAuditor } from '@/api/login'
import PageTabs from '@/common/PageTabs.vue'
import { texts } from '@/language'
import AuditEntries from './AuditEntries.vue'
import KeepingPanel from './KeepingPanel.vue'
import VerifyPanel from './VerifyPanel.vue'

const t = texts({
  views: ['Audit log', '审计日志'],
  entries: ['Entries', '记录'],
  keeping: ['Integrity and keeping', '校验与留存'],
})

const route = useRoute()
const oversees = computed(() => isAdmin.value || isAuditor.value)
const current = computed(() => (oversees.value && route.query.tab === 'keeping' ? 'keeping' : 'entries'))
</script>

<template>
  <div class="page">
    <PageTabs v-if="oversees" :label="t.views" :tabs="{ entries: t.entries, keeping: t.keeping }" :current="current" />
    <AuditEntries v-if="current === 'entries'" />
    <template v-else>
      <VerifyPanel />
      <KeepingPanel />
    </template>
  </div>
</template>
