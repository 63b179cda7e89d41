<!-- An emoji: one of a few, since many keyboards offer none, or any that is typed. -->
<script setup lang="ts">
import { NInput } from 'naive-ui'
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'
import { ICONS } from '../icons'

const icon = defineModel<string>({ required: true })

const t = texts({ icon: ['Icon', '图标'], other: ['Or any emoji', '或输入表情'] })
</script>

<template>
  <FormField v-slot="{ id }" field="icon" :label="t.icon">
    <div class="row wrap icons">
      <button
        v-for="[each, drawing] in ICONS"
        :key="each"
        type="button"
        class="plain"
        :aria-label="each"
        :aria-pressed="each === icon"
        @click="icon = each === icon ? '' : each"
      >
        <component :is="drawing" :size="17" />
      </button>
      <NInput
        :value="ICONS.has(icon) ? '' : icon"
        :placeholder="t.other"
        :input-props="{ id, autocomplete: 'off' }"
        @update:value="icon = $event"
      />
    </div>
  </FormField>
</template>

<style scoped>
.icons {
  gap: 4px;
}
.icons > button {
  display: grid;
  place-items: center;
  width: 34px;
  height: 34px;
  border: 1px solid var(--line);
  border-radius: 6px;
  color: var(--muted);
}
.icons > [aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-soft);
  color: var(--accent);
}
.n-input {
  width: 116px;
}
</style>
