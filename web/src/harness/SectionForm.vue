<!-- Loads a section of the settings, hands its slot a copy to edit, and saves that. -->
<script setup lang="ts" generic="T extends object">
import { ref, watch, type Ref } from 'vue'
import { copyJson, writeJson } from '@/api/json'
import { useFeedback } from '@/common/feedback'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import SaveBar from '@/common/SaveBar.vue'
import SubmitForm from '@/common/SubmitForm.vue'
import { guardUnsaved } from '@/common/unsaved'
import { words } from '@/language/words'

const props = defineProps<{ purpose: string; read: () => Promise<T>; save: (body: T) => Promise<T> }>()
const emit = defineEmits<{ saved: [] }>()
defineSlots<{ default(props: { form: Required<T> }): unknown }>()

const { success } = useFeedback()
const load = useLoad(props.read)
const form = ref() as Ref<Required<T>>
watch(
  () => load.data,
  (saved) => (form.value = copyJson(saved) as Required<T>),
  { flush: 'sync' },
)

const isChanged = () => load.data !== undefined && writeJson(form.value) !== writeJson(load.data)
guardUnsaved(isChanged)

async function send() {
  load.data = await props.save(form.value as T)
  success(words.saved)
  emit('saved')
}
</script>

<template>
  <p class="muted">{{ purpose }}</p>
  <LoadState :load="load">
    <SubmitForm :send="send" needs="admin">
      <slot :form="form" />
      <template #actions="{ isBusy }"><SaveBar :is-busy="isBusy" :is-changed="isChanged()" /></template>
    </SubmitForm>
  </LoadState>
</template>
