<!-- A frame that looks like Naive's inputs, for controls that hold chips. -->
<script setup lang="ts">
import { useThemeVars } from 'naive-ui'
import { computed } from 'vue'
import { isDark } from '@/common/theme'

const theme = useThemeVars()
const line = computed(() => (isDark.value ? 'transparent' : theme.value.borderColor))
</script>

<template>
  <div class="value-box"><slot /></div>
</template>

<style scoped>
.value-box {
  display: flex;
  align-items: flex-start;
  min-width: 0;
  min-height: 32px;
  border: 1px solid v-bind(line);
  border-radius: 6px;
  background: v-bind('theme.inputColor');
  transition: border-color 0.2s;
}
.value-box:hover,
.value-box:focus-within {
  border-color: var(--accent);
}
.value-box:focus-within {
  box-shadow: 0 0 0 2px var(--accent-soft);
}
.faulty .value-box {
  border-color: var(--bad);
}
.value-box :deep(.icon-button) {
  margin: 1px;
}
</style>
