<script setup lang="ts">
import { api } from '@/api'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import CalendarsPanel from './CalendarsPanel.vue'
import SettingsForm from './SettingsForm.vue'

const t = texts({ general: ['General', '常规'] })
const settings = useLoad(() => api.get('/settings'))
</script>

<template>
  <div class="page settings">
    <PanelCard :title="t.general">
      <LoadState v-slot="{ data }" :load="settings"><SettingsForm :settings="data" /></LoadState>
    </PanelCard>
    <CalendarsPanel />
  </div>
</template>

<style scoped>
.settings {
  max-width: 1040px;
}
</style>
