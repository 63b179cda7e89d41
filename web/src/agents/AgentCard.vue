<script setup lang="ts">
import { Bot, Brain, CopyPlus, Cpu, MessageSquare, Pencil, Puzzle, Trash2, UserCheck } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import IconButton from '@/common/IconButton.vue'
import { useSkills } from '@/common/skills'
import ToneTag from '@/common/ToneTag.vue'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import { approvalNames, type Agent } from './agents'
import { permits } from './permits'

const props = defineProps<{ agent: Agent }>()
defineEmits<{ delete: [] }>()

const t = texts({
  default: ['Default', '默认'],
  usual: ['It answers in a chat unless you choose another agent.', '对话时，如果没有选择其他智能体，就由它来回答。'],
  chat: ['Chat with it', '与它对话'],
  memory: ['Memory', '记忆'],
  duplicate: ['Duplicate', '复制'],
  usualModel: ['The default model', '默认模型'],
  skills: (count: number) => [plural(count, 'skill'), `${count} 个技能`],
})

const { load } = useSkills()
const facts = computed(() => {
  const { model, skills, approval = 'dangerous' } = props.agent
  const permitted = load.data?.filter(({ name }) => permits(skills, name))
  return [
    { icon: Cpu, text: [model?.connection ?? t.usualModel, model?.name].filter(Boolean).join(' · ') },
    { icon: Puzzle, text: permitted ? t.skills(permitted.length) : '–' },
    { icon: UserCheck, text: approvalNames[approval] },
  ]
})
</script>

<template>
  <article class="card stack" :aria-label="agent.name">
    <header class="row">
      <Bot :size="20" class="link" />
      <h2 class="clip" :title="agent.name">
        <RouterLink class="plain" :to="`/agents/${agent.id}`">{{ agent.name }}</RouterLink>
      </h2>
      <ToneTag v-if="agent.default" tone="accent">{{ t.default }}</ToneTag>
    </header>
    <p class="muted about">{{ agent.description || (agent.default ? t.usual : agent.soul?.slice(0, 300)) }}</p>
    <ul class="plain small muted">
      <li v-for="({ icon, text }, index) in facts" :key="index" class="row">
        <component :is="icon" :size="13" /><span class="clip">{{ text }}</span>
      </li>
    </ul>
    <footer class="row">
      <NButton
        size="small"
        secondary
        type="primary"
        @click="$router.push({ path: '/chat', query: { agent: agent.id } })"
      >
        <template #icon><MessageSquare :size="14" /></template>{{ t.chat }}
      </NButton>
      <span class="grow" />
      <IconButton :icon="Brain" :label="t.memory" @click="$router.push(`/memory?agent=${agent.id}`)" />
      <IconButton :icon="Pencil" :label="words.edit" @click="$router.push(`/agents/${agent.id}`)" />
      <IconButton :icon="CopyPlus" :label="t.duplicate" @click="$router.push(`/agents/new?like=${agent.id}`)" />
      <IconButton v-if="!agent.default" :icon="Trash2" :label="words.delete" @click="$emit('delete')" />
    </footer>
  </article>
</template>

<style scoped>
article {
  gap: 10px;
  padding-bottom: 12px;
}
h2 {
  font-size: 15px;
}
.about {
  display: -webkit-box;
  min-height: 3.1em;
  overflow: hidden;
  font-size: 13px;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
li {
  line-height: 22px;
}
footer {
  gap: 2px;
  padding-top: 10px;
  border-top: 1px solid var(--line);
}
</style>
