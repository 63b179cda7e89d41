<!-- A form that sends itself once at a time, and shows a refusal at its fields. What was typed stays. -->
<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { computed, nextTick, ref, shallowRef, useTemplateRef } from 'vue'
import { ApiError, describeError, describeProblem } from '@/api/error'
import { hasRole, type TeamRole } from '@/api/space'
import type { Problem } from '@/api/types'
import { lockFields } from './lock'
import LockedNote from './LockedNote.vue'
import { provideProblems } from './problems'

const props = defineProps<{
  send: () => Promise<unknown>
  /** The field at which to show a refusal that names none, by its code: `{ name_taken: 'name' }`. */
  fieldOf?: Record<string, string>
  /** Below this role in the space, it can only be read. */
  needs?: TeamRole
}>()
defineSlots<{ default(): unknown; actions(props: { isBusy: boolean }): unknown }>()

const form = useTemplateRef('form')
const isBusy = ref(false)
const error = shallowRef<unknown>()

const isLocked = computed(() => !!props.needs && !hasRole(props.needs))
if (props.needs) lockFields(() => isLocked.value)

const problems = computed((): Problem[] => {
  if (!(error.value instanceof ApiError)) return []
  const { code, message, problems } = error.value
  const field = props.fieldOf?.[code]
  return field ? [{ field, code, message, remedy: '' }] : problems
})
const homeless = provideProblems(() => problems.value)
const complaints = computed(() =>
  error.value && !problems.value.length ? [describeError(error.value)] : homeless.value.map(describeProblem),
)

async function submit() {
  // A half-typed date has no value, and would be sent as none.
  const halfTyped = [...form.value!.querySelectorAll('input')].find(({ validity }) => validity.badInput)
  if (isBusy.value || isLocked.value || halfTyped?.reportValidity() === false) return
  isBusy.value = true
  error.value = undefined
  await props.send().catch((cause: unknown) => (error.value = cause))
  isBusy.value = false
  await nextTick()
  form.value?.querySelector('.faulty, [role=alert]')?.scrollIntoView({ block: 'nearest' })
}
defineExpose({ submit })
</script>

<template>
  <form ref="form" class="stack" :class="{ locked: isLocked }" novalidate @submit.prevent="submit">
    <LockedNote v-if="needs && isLocked" :needs="needs" />
    <slot />
    <NAlert v-if="complaints.length" type="error">
      <p v-for="text in complaints" :key="text">{{ text }}</p>
    </NAlert>
    <slot v-if="!isLocked" name="actions" :is-busy="isBusy" />
  </form>
</template>

<style scoped>
.locked :deep(.n-button) {
  display: none;
}
</style>
