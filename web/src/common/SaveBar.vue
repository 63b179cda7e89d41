<!-- The foot of a form of settings. -->
<script setup lang="ts">
import { NButton } from 'naive-ui'
import { texts } from '@/language'
import { words } from '@/language/words'

defineProps<{ isBusy: boolean; isChanged: boolean }>()

const t = texts({
  atOnce: ['Changes apply at once, with no restart.', '保存后立即生效，无需重启。'],
  unsaved: ['You have unsaved changes.', '有尚未保存的修改。'],
})
</script>

<template>
  <footer class="row">
    <span class="grow small muted">{{ isChanged ? t.unsaved : t.atOnce }}</span>
    <NButton type="primary" attr-type="submit" :loading="isBusy" :disabled="!isChanged">{{ words.save }}</NButton>
  </footer>
</template>

<style scoped>
footer {
  padding-top: 14px;
  border-top: 1px solid var(--line);
}
</style>
