<script setup lang="ts">
import { FileText } from '@lucide/vue'
import { ref } from 'vue'
import { apiUrl } from '@/api'
import { hasLevel } from '@/api/space'
import { downloadFromServer } from '@/configuration/download'
import { useFeedback } from '@/common/feedback'

/** `isAbsent` while it is not yet among the space's files. */
const props = defineProps<{ path: string; isAbsent?: boolean }>()

const { attempt } = useFeedback()
// In a space with a level, fetching it would ask for a release.
const isPicture = ref(!hasLevel.value && /\.(png|jpe?g|gif|webp)$/i.test(props.path))
const save = () => attempt(() => downloadFromServer('/files/content', { path: props.path }))
</script>

<template>
  <li class="row chip">
    <button type="button" class="plain row" :title="path" :disabled="isAbsent" @click="save">
      <img
        v-if="isPicture && !isAbsent"
        :src="apiUrl('/files/content', { path })"
        alt=""
        loading="lazy"
        @error="isPicture = false"
      />
      <span v-else class="icon"><FileText :size="17" /></span>
      <span class="clip">{{ path.split('/').at(-1) }}</span>
    </button>
    <slot />
  </li>
</template>

<style scoped>
.chip {
  max-width: 260px;
  padding: 4px 10px 4px 4px;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--surface);
  font-size: 13px;
}
button {
  min-width: 0;
}
img,
.icon {
  display: grid;
  flex: none;
  place-items: center;
  width: 32px;
  height: 32px;
  border-radius: 7px;
  background: var(--accent-soft);
  color: var(--accent);
  object-fit: cover;
}
</style>
