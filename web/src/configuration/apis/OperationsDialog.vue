<script setup lang="ts">
import { NAlert, NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import CardDialog from '@/common/CardDialog.vue'
import SearchBox from '@/common/SearchBox.vue'
import { useSkills } from '@/common/skills'
import ToneTag from '@/common/ToneTag.vue'
import { say, texts } from '@/language'
import { describeFailure } from '@/language/server/failure'
import { words } from '@/language/words'
import { matches } from '../search'
import { shared } from '../words'
import type { Api } from './apis'

const props = defineProps<{ of: Api }>()
defineEmits<{ close: [] }>()

const t = texts({
  search: ['Search skills', '搜索技能'],
  skipped: ['These operations were left out', '以下操作未能导入'],
  read: ['Reads', '读取'],
  write: ['Writes', '写入'],
  send: ['Sends', '发送'],
  destructive: ['Deletes', '删除'],
})
const TONES = { read: 'idle', write: 'warn', send: 'warn', destructive: 'bad' } as const

const { load } = useSkills()
const query = ref('')
const found = computed(() =>
  (load.data ?? []).filter(
    ({ set, name, title, description }) =>
      set?.id === props.of.id && matches(query.value, name, say(title), say(description)),
  ),
)
</script>

<template>
  <CardDialog :title="of.title" :width="720" @close="$emit('close')">
    <div class="stack">
      <SearchBox v-model="query" :label="t.search" />
      <div class="operations" tabindex="0">
        <NAlert v-if="of.skipped.length && !query" type="warning" :title="t.skipped">
          <p v-for="{ operation, reason } in of.skipped" :key="operation">
            <span class="mono">{{ operation }}</span> {{ describeFailure(reason) }}
          </p>
        </NAlert>
        <ul class="plain">
          <li v-for="{ name, title, description, effect } in found" :key="name" class="row">
            <div class="grow">
              <p class="clip">
                {{ say(title) }} <span class="small muted mono">{{ name }}</span>
              </p>
              <p class="small muted clip" :title="say(description)">{{ say(description) }}</p>
            </div>
            <ToneTag :tone="TONES[effect]">{{ t[effect] }}</ToneTag>
          </li>
        </ul>
        <p v-if="!found.length && !load.isLoading" class="muted">{{ shared.noMatch }}</p>
      </div>
    </div>
    <template #footer>
      <div class="row">
        <span class="grow" />
        <NButton @click="$emit('close')">{{ words.close }}</NButton>
      </div>
    </template>
  </CardDialog>
</template>

<style scoped>
.operations {
  height: min(440px, 55vh);
  overflow-y: auto;
}
li {
  padding: 8px 4px;
  border-bottom: 1px solid var(--line);
  content-visibility: auto;
  contain-intrinsic-height: 42px;
}
</style>
