<!-- Says why the assistant cannot be asked. It is empty while it can. -->
<script setup lang="ts">
import { NAlert } from 'naive-ui'
import { texts } from '@/language'
import { excerpt } from '@/language/server/failure'
import { useAssistantState } from './useAssistant'

const t = texts({
  noModel: ['The assistant needs a model. Editing by hand works without one.', '配置助手需要模型。手动编辑不受影响。'],
  add: ['Add a model', '添加模型'],
  off: [
    'The assistant is off for now, since most of its recent calls failed. It comes back by itself once its model answers. Editing by hand works as usual.',
    '配置助手近期的调用大多失败，已暂时停用；模型恢复后会自动启用。手动编辑不受影响。',
  ],
})
const { load } = useAssistantState()
</script>

<template>
  <p v-if="load.data?.state === 'no_model'" class="small muted" role="note">
    {{ t.noModel }} <RouterLink to="/models">{{ t.add }}</RouterLink>
  </p>
  <NAlert v-else-if="load.data?.state === 'off'" type="warning">
    {{ t.off }}
    <p v-if="load.data.error" class="small muted">{{ excerpt(load.data.error) }}</p>
  </NAlert>
</template>
