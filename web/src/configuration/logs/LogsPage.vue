<script setup lang="ts">
import { computed } from 'vue'
import { useRoute } from 'vue-router'
import { texts } from '@/language'
import AuditTrail from './AuditTrail.vue'
import ServerLog from './ServerLog.vue'

const t = texts({ views: ['Logs', '日志'], log: ['Server log', '运行日志'], audit: ['Audit trail', '操作记录'] })

const route = useRoute()
const current = computed(() => (route.query.tab === 'audit' ? 'audit' : 'log'))
</script>

<template>
  <div class="page" :class="current">
    <nav class="row" :aria-label="t.views">
      <RouterLink
        v-for="tab in ['log', 'audit'] as const"
        :key="tab"
        :to="{ query: { tab } }"
        :aria-current="tab === current"
      >
        {{ t[tab] }}
      </RouterLink>
    </nav>
    <AuditTrail v-if="current === 'audit'" />
    <ServerLog v-else />
  </div>
</template>

<style scoped>
.log {
  height: 100%;
}
nav {
  gap: 24px;
  border-bottom: 1px solid var(--line);
}
a {
  margin-bottom: -1px;
  padding-bottom: 8px;
  border-bottom: 2px solid transparent;
  color: var(--muted);
}
a[aria-current='true'] {
  border-color: var(--accent);
  color: var(--accent);
  font-weight: 500;
}
</style>
