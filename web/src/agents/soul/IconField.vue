<!-- An emoji: one of a few, since many keyboards offer none, or any that is typed. -->
<script setup lang="ts">
import { NInput } from 'naive-ui'
import FormField from '@/common/FormField.vue'
import { texts } from '@/language'

const icon = defineModel<string>({ required: true })

const t = texts({ icon: ['Icon', '图标'], other: ['Other', '其他'] })
const ICONS = ['📊', '📝', '🔍', '📡', '🔒', '🔧', '📚', '🏭', '💬']
</script>

<template>
  <FormField v-slot="{ id }" field="icon" :label="t.icon">
    <div class="row wrap icons">
      <button
        v-for="each in ICONS"
        :key="each"
        type="button"
        class="plain"
        :aria-pressed="each === icon"
        @click="icon = each === icon ? '' : each"
      >
        {{ each }}
      </button>
      <NInput v-model:value="icon" :placeholder="t.other" :input-props="{ id, autocomplete: 'off' }" />
    </div>
  </FormField>
</template>

<style scoped>
.icons {
  gap: 4px;
}
.icons > button {
  width: 34px;
  height: 34px;
  border: 1px solid var(--line);
  border-radius: 6px;
  font-size: 17px;
  text-align: center;
}
.icons > [aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-soft);
}
.n-input {
  width: 72px;
}
</style>
