<!-- A tool, which opens to show its arguments and the agents that may use it. -->
<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Skill } from '@/api/types'
import { plural, say, texts } from '@/language'
import { fieldsOf } from '@/schema/fields'
import AgentName from '../AgentName.vue'
import type { Agent } from '../agents'
import SkillLine from '../SkillLine.vue'

const props = defineProps<{ skill: Skill; agents: Agent[] }>()

const t = texts({
  count: (count: number) => (count ? [plural(count, 'agent'), `${count} 个智能体`] : ['No agent', '未授权']),
  agents: ['Agents that may use it:', '可使用它的智能体：'],
  nobody: ['none yet', '暂无'],
  takes: ['What it takes', '参数'],
  nothing: ['It takes no arguments.', '不需要参数。'],
  required: ['required', '必填'],
})

const isOpen = ref(false)
const fields = computed(() => fieldsOf(props.skill.schema))
</script>

<template>
  <section class="tool" :aria-label="say(skill.title) || skill.name">
    <button type="button" class="plain row line" :aria-expanded="isOpen" @click="isOpen = !isOpen">
      <SkillLine :skill="skill" />
      <span class="small count" :class="agents.length ? 'muted' : 'faint'">{{ t.count(agents.length) }}</span>
    </button>
    <div v-if="isOpen" class="stack detail">
      <p>
        <code class="muted">{{ skill.name }}</code> {{ say(skill.description) }}
      </p>
      <div class="row wrap">
        <span class="muted">{{ t.agents }}</span>
        <AgentName v-for="{ id } in agents" :key="id" class="link" :named="id" />
        <span v-if="!agents.length">{{ t.nobody }}</span>
      </div>
      <dl v-if="fields.length" :aria-label="t.takes">
        <template v-for="{ key, label, help, isRequired } in fields" :key="key">
          <dt>
            {{ label }} <code v-if="label !== key" class="muted">{{ key }}</code>
            <span v-if="isRequired" class="small bad required">{{ t.required }}</span>
          </dt>
          <dd class="muted">{{ help }}</dd>
        </template>
      </dl>
      <p v-else class="muted">{{ t.nothing }}</p>
    </div>
  </section>
</template>

<style scoped>
.tool {
  border-top: 1px solid var(--line);
}
.line {
  width: 100%;
  padding-block: 3px;
}
.line:hover {
  color: var(--accent);
}
.count {
  flex: 0 0 68px;
  text-align: end;
}
.detail {
  gap: 8px;
  margin: 0 0 10px 24px;
  padding: 10px 14px;
  border-radius: 6px;
  background: var(--sunken);
  font-size: 13px;
  overflow-wrap: anywhere;
}
dl {
  display: grid;
  grid-template-columns: fit-content(45%) 1fr;
}
dl > * {
  padding: 4px 20px 4px 0;
  border-top: 1px solid var(--line);
}
.required {
  margin-left: 6px;
}
</style>
