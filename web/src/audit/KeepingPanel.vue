<script setup lang="ts">
import { api } from '@/api'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import KeepingForm from './KeepingForm.vue'

const t = texts({ title: ['Keeping and forwarding', '留存与转发'] })

const settings = useLoad(() => api.get('/audit/settings'))
</script>

<template>
  <PanelCard :title="t.title">
    <LoadState v-slot="{ data }" :load="settings"><KeepingForm :settings="data" /></LoadState>
  </PanelCard>
</template>
