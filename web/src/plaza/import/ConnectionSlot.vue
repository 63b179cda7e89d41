<!-- Chooses or makes a connection for a slot, and tests it. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, watch } from 'vue'
import { api, everything } from '@/api'
import { useLoad } from '@/common/load'
import { testLabelOf } from '@/configuration/connections/connection'
import { testSaved, useTrial, verdicts, versionOf } from '@/configuration/connections/trial'
import TrialResult from '@/configuration/connections/TrialResult.vue'
import ConnectionSelect from '@/schema/ConnectionSelect.vue'
import { texts } from '@/language'
import { kindNamed } from '../slots'

defineProps<{ id: string; kinds?: string[] }>()
const name = defineModel<string | null>()

const t = texts({ choose: ['Choose a connection', '选择连接'] })

const all = useLoad(() => everything((query) => api.get('/connections', { params: { query } })), { on: name })
const chosen = computed(() => all.data?.find((connection) => connection.name === name.value))
const trial = useTrial(() => testSaved(chosen.value!.id))

// One that was just made was tested in its own dialog.
watch(
  () => chosen.value && versionOf(chosen.value),
  (version) => {
    trial.forget()
    trial.verdict = verdicts.get(version ?? '')
  },
)
</script>

<template>
  <ConnectionSelect :id="id" v-model="name" :kind="kinds?.length ? kinds : undefined" :placeholder="t.choose" />
  <div v-if="chosen" class="row test">
    <TrialResult class="grow" :trial="trial" />
    <NButton size="small" :loading="trial.isBusy" @click="trial.run">{{ testLabelOf(kindNamed(chosen.kind)) }}</NButton>
  </div>
</template>

<style scoped>
.test {
  align-items: start;
  margin-top: 4px;
}
</style>
