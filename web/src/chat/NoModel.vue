<script setup lang="ts">
import { Cpu } from '@lucide/vue'
import { texts } from '@/language'

defineProps<{ isPast?: boolean }>()

const t = texts({
  title: ['There is no model yet', '还没有可用的模型'],
  past: ['There was no model to answer this', '发送这条消息时还没有可用的模型'],
  how: [
    'An agent needs one to answer: Ollama on your own network, or a service such as DeepSeek.',
    '智能体需要模型才能回答：可以用内网的 Ollama，也可以用 DeepSeek 等服务。',
  ],
  add: ['Add a model', '添加模型'],
})
</script>

<template>
  <div class="row wrap no-model" role="note">
    <Cpu :size="20" class="link" />
    <p>
      <strong>{{ isPast ? t.past : t.title }}</strong>
      <span class="small muted">{{ t.how }}</span>
    </p>
    <RouterLink to="/models">{{ t.add }}</RouterLink>
  </div>
</template>

<style scoped>
.no-model {
  gap: 6px 12px;
  justify-content: flex-end;
  padding: 10px 16px;
  border-radius: 10px;
  background: var(--accent-soft);
}
p {
  display: grid;
  flex: 1 1 240px;
}
strong,
a {
  font-weight: 500;
}
</style>
