<script setup lang="ts">
import { Plus, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import type { Schemas, Skill } from '@/api/types'
import IconButton from '@/common/IconButton.vue'
import { useSkills } from '@/common/skills'
import TextField from '@/common/TextField.vue'
import { say, texts, type Pair } from '@/language'
import ChoiceField from '@/tasks/settings/ChoiceField.vue'
import PatternsField from './PatternsField.vue'

interface ReadyMade {
  name: Pair
  skills: string[]
  /** It also takes each skill of the space that has this effect. */
  effect?: Skill['effect']
}

const READY_MADE: ReadyMade[] = [
  { name: ['destructive', '破坏性操作'], skills: ['*.delete'], effect: 'destructive' },
  { name: ['sends outside', '对外发送'], skills: ['http.*'], effect: 'send' },
  { name: ['runs commands', '运行命令'], skills: ['shell.run', 'script.run', 'pack.run', 'ssh.run'] },
]

const tiers = defineModel<Schemas['Tier'][]>({ required: true })

const t = texts({
  tier: (number: number) => [`Tier ${number}`, `分级 ${number}`],
  name: ['Name', '名称'],
  action: ['What happens', '处理方式'],
  skills: ['Skills', '技能'],
  remove: ['Remove this tier', '删除这个分级'],
  add: ['New tier', '新建分级'],
  readyMade: ['Ready-made:', '常用分级：'],
})
const actionNames = texts({
  allow: ['Allow without asking', '直接放行'],
  ask: ['Ask first', '先审批'],
  deny: ['Deny', '禁止'],
})

const { load } = useSkills()
const offered = computed(() => READY_MADE.filter(({ name }) => !tiers.value.some((tier) => name.includes(tier.name))))

function add(name: string, skills: string[]) {
  tiers.value = [...tiers.value, { name, action: 'ask', skills }]
}

function addReadyMade({ name, skills, effect }: ReadyMade) {
  const alike = (load.data ?? []).filter((skill) => skill.effect === effect && !skill.name.endsWith('.delete'))
  add(say(name), [...skills, ...alike.map((skill) => skill.name)])
}
</script>

<template>
  <section v-for="(tier, index) in tiers" :key="index" class="tier" :aria-label="t.tier(index + 1)">
    <div class="head">
      <TextField v-model="tier.name" :field="`tiers[${index}].name`" :label="t.name" />
      <ChoiceField v-model="tier.action" :field="`tiers[${index}].action`" :label="t.action" :names="actionNames" />
      <IconButton :icon="Trash2" :label="t.remove" @click="tiers = tiers.filter((other) => other !== tier)" />
    </div>
    <PatternsField v-model="tier.skills" :field="`tiers[${index}].skills`" :label="t.skills" />
  </section>
  <div class="row wrap">
    <NButton size="small" @click="add('', [])">
      <template #icon><Plus :size="15" /></template>
      {{ t.add }}
    </NButton>
    <span v-if="offered.length" class="small muted">{{ t.readyMade }}</span>
    <NButton
      v-for="one in offered"
      :key="one.name[0]"
      size="small"
      dashed
      :disabled="!load.data"
      @click="addReadyMade(one)"
    >
      {{ say(one.name) }}
    </NButton>
  </div>
</template>

<style scoped>
.tier {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
  padding: 10px 12px 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
}
.head {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) auto;
  gap: 12px;
}
</style>
