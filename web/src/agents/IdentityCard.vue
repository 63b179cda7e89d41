<!-- Who an agent is, as it is saved. The slot is for what can be done with it. -->
<script setup lang="ts">
import { Cpu, Puzzle, UserCheck } from '@lucide/vue'
import { computed } from 'vue'
import { useSkills } from '@/common/skills'
import type { Tone } from '@/common/theme'
import ToneTag from '@/common/ToneTag.vue'
import { plural, say, texts, type Pair } from '@/language'
import MarkTags from '@/teams/MarkTags.vue'
import { approvalNames, type Agent } from './agents'
import { ICONS } from './icons'
import { mayUse } from './permits'

const props = defineProps<{ agent: Agent; wide?: boolean }>()

const t = texts({
  default: ['Default agent', '默认智能体'],
  usual: ['It answers in a chat unless you choose another agent.', '对话时，如果没有选择其他智能体，就由它来回答。'],
  keywords: ['Keywords', '关键词'],
  usualModel: ['The default model', '默认模型'],
  skills: (count: number) => [plural(count, 'skill'), `${count} 个技能`],
})
const STATES: Record<Agent['card']['state'], { tone: Tone; name: Pair }> = {
  idle: { tone: 'idle', name: ['Idle', '空闲'] },
  working: { tone: 'good', name: ['Working', '工作中'] },
  waiting: { tone: 'warn', name: ['Waiting', '等待中'] },
  no_model: { tone: 'warn', name: ['No model', '没有模型'] },
}

const { load } = useSkills()
const card = computed(() => props.agent.card)
const aliases = computed(() =>
  [card.value.code_name, props.agent.default && t.default]
    .filter((alias) => alias && alias !== props.agent.name)
    .join(' · '),
)
const facts = computed(() => {
  const { model, approval = 'dangerous' } = props.agent
  const permitted = load.data?.filter((skill) => mayUse(props.agent, skill))
  return [
    { icon: Cpu, text: [model?.connection ?? t.usualModel, model?.name].filter(Boolean).join(' · ') },
    { icon: Puzzle, text: permitted ? t.skills(permitted.length) : '–' },
    { icon: UserCheck, text: approvalNames[approval] },
  ]
})
</script>

<template>
  <article class="card stack" :class="{ wide }" :aria-label="agent.name">
    <header class="row">
      <span class="icon link" role="img" :aria-label="card.icon">
        <component :is="ICONS.get(card.icon)" v-if="ICONS.has(card.icon)" :size="22" />
        <template v-else>{{ card.icon }}</template>
      </span>
      <div class="names">
        <h2 class="clip" :title="agent.name">
          <RouterLink class="plain" :to="`/agents/${agent.id}`">{{ agent.name }}</RouterLink>
        </h2>
        <p class="small muted clip">{{ aliases }}</p>
      </div>
      <MarkTags v-if="agent.archived" :of="agent" />
      <ToneTag v-else :tone="STATES[card.state].tone">{{ say(STATES[card.state].name) }}</ToneTag>
    </header>
    <p class="muted about">{{ agent.default && !agent.description && !agent.duties ? t.usual : card.summary }}</p>
    <ul class="plain row wrap small keywords" :aria-label="t.keywords">
      <li v-for="keyword in card.keywords" :key="keyword.en" class="clip">{{ say(keyword) }}</li>
    </ul>
    <ul class="plain row wrap small muted facts">
      <li v-for="({ icon, text }, index) in facts" :key="index" class="row">
        <component :is="icon" :size="13" /><span class="clip">{{ text }}</span>
      </li>
    </ul>
    <footer v-if="$slots.default" class="row"><slot /></footer>
  </article>
</template>

<style scoped>
article {
  gap: 10px;
  min-width: 0;
  padding-bottom: 12px;
}
.icon {
  display: grid;
  flex: none;
  place-items: center;
  width: 40px;
  height: 40px;
  overflow: hidden;
  border-radius: 10px;
  background: var(--accent-soft);
  font-size: 21px;
}
.names {
  min-width: 0;
  margin-right: auto;
  line-height: 1.35;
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
.keywords {
  gap: 4px;
}
.keywords > li {
  padding: 1px 8px;
  border: 1px solid var(--line);
  border-radius: 4px;
  background: var(--sunken);
}
.facts {
  gap: 2px 14px;
  margin-top: auto;
}
.facts > li {
  gap: 5px;
  min-width: 0;
}
footer {
  gap: 2px;
  padding-top: 10px;
  border-top: 1px solid var(--line);
}
.wide > .about {
  min-height: 0;
}
@media (min-width: 1000px) {
  .wide {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 8px 24px;
    align-items: center;
  }
  .wide .names {
    margin-right: 4px;
  }
  .wide > .about {
    grid-column: 1 / -1;
  }
  .wide > .about:empty {
    display: none;
  }
  .wide > footer {
    grid-area: 1 / 2;
    justify-self: end;
    padding: 0;
    border: 0;
  }
}
</style>
