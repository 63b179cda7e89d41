<script setup lang="ts">
import CopyButton from '@/common/CopyButton.vue'
import LongText from '@/data/LongText.vue'
import AttachmentChip from './AttachmentChip.vue'

defineProps<{ text: string; attachments?: string[] }>()
</script>

<template>
  <div class="message">
    <ul v-if="attachments?.length" class="plain row wrap">
      <AttachmentChip v-for="path in attachments" :key="path" :path="path" />
    </ul>
    <div v-if="text.trim()" class="row said">
      <CopyButton class="copy" :text="text" />
      <LongText v-slot="{ shown }" :text="text" class="bubble">{{ shown }}</LongText>
    </div>
  </div>
</template>

<style scoped>
.message {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  margin: 0 0 6px 8%;
}
.row {
  justify-content: flex-end;
}
.said {
  gap: 4px;
  align-items: flex-end;
}
.copy {
  flex: none;
  color: var(--faint);
}
.said:not(:hover, :focus-within) .copy {
  opacity: 0;
}
.bubble {
  max-height: 24em;
  padding: 8px 14px;
  overflow: auto;
  border-radius: 16px 16px 4px;
  background: var(--accent-soft);
  font-size: 14.5px;
  line-height: 1.65;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
