<script setup lang="ts">
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import PageTabs from '@/common/PageTabs.vue'
import { texts } from '@/language'
import AuditTrail from './AuditTrail.vue'
import ServerLog from './ServerLog.vue'

const t = texts({ views: ['Logs', '日志'], log: ['Server log', '运行日志'], audit: ['Audit trail', '操作记录'] })

const route = useRoute()
const current = computed(() => (route.query.tab === 'audit' ? 'audit' : 'log'))
</script>

<template>
  <div class="page" :class="current">
    <PageTabs :label="t.views" :tabs="{ log: t.log, audit: t.audit }" :current="current" />
    <AuditTrail v-if="current === 'audit'" />
    <ServerLog v-else />
  </div>
</template>

<style scoped>
.log {
  height: 100%;
}
</style>
