<!-- A choice among things on the server. The slot is for a button that adds one. -->
<script setup lang="ts">
import { describeError } from '@/api/error'
import type { Load } from '@/common/load'
import ChoiceSelect from './ChoiceSelect.vue'

/** `none` says that there are none yet. */
defineProps<{
  id: string
  load: Load<{ value: string; label: string }[]>
  none: string
  placeholder?: string
  tag?: boolean
}>()
const value = defineModel<string | null>()
</script>

<template>
  <div class="row">
    <ChoiceSelect
      :id="id"
      v-model:value="value"
      class="grow"
      clearable
      :options="load.data"
      :loading="load.isLoading"
      :placeholder="placeholder"
      :tag="tag"
      @update:show="(isShown: boolean) => isShown && load.reload()"
    >
      <template v-if="!load.data?.length" #empty>
        <span :class="load.error ? 'bad' : 'muted'">{{ load.error ? describeError(load.error) : none }}</span>
      </template>
    </ChoiceSelect>
    <slot />
  </div>
</template>
