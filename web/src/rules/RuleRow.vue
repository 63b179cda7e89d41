<script setup lang="ts">
import { MessageSquareText, ShieldCheck } from '@lucide/vue'
import { NSwitch } from 'naive-ui'
import { computed } from 'vue'
import { canEdit } from '@/api/space'
import { formatRelative, formatTime } from '@/common/format'
import { useSkills } from '@/common/skills'
import ToneTag from '@/common/ToneTag.vue'
import { texts } from '@/language'
import CategoryTag from './CategoryTag.vue'
import { describeTerms } from './describe'
import { ALL_AGENTS_PAGE, ruleWords, type Rule } from './rules'

const props = defineProps<{ rule: Rule }>()
defineEmits<{ enable: [enabled: boolean]; verify: [] }>()

const t = texts({
  on: ['In use', '启用'],
  fixed: ['Rules of this category cannot be switched off', '此类别的规则不能停用'],
  enforcedHelp: ['It is checked, whatever the model does.', '由系统检查，无论模型怎么做都有效。'],
  adviceHelp: ['The model is told it, but nothing is checked.', '只告诉模型，系统不做检查。'],
  active: ['Applies now', '当前生效'],
  dormant: ['Condition not met now', '当前不满足条件'],
  verify: ['Confirm that it still holds', '确认仍然有效'],
  forAll: ['For all agents', '适用于所有智能体'],
  changed: (when: string) => [`Changed ${when}`, `${when}修改`],
})
const sourceNames = texts({
  user: ['By hand', '手动添加'],
  assistant: ['From the assistant', '来自配置助手'],
  system: ['From the system', '来自系统'],
})

const { titleOf } = useSkills()
const isSwitchable = computed(() => canEdit.value && (props.rule.may.disable || !props.rule.enabled))
</script>

<template>
  <article class="row rule" :class="{ off: !rule.enabled }" :aria-label="rule.text">
    <slot name="lead" />
    <NSwitch
      size="small"
      :class="{ fixed: !isSwitchable }"
      :value="rule.enabled"
      :disabled="!isSwitchable"
      :aria-disabled="!isSwitchable"
      :aria-label="t.on"
      :title="isSwitchable ? undefined : t.fixed"
      @update:value="$emit('enable', $event)"
    />
    <div class="grow body">
      <p class="text">{{ rule.text }}</p>
      <p v-if="rule.enforce || rule.when" class="small muted">{{ describeTerms(rule, titleOf) }}</p>
      <div class="row wrap small muted facts">
        <CategoryTag :category="rule.category" />
        <span v-if="rule.enforced" class="row mark enforced" :title="t.enforcedHelp">
          <ShieldCheck :size="14" />{{ ruleWords.enforced }}
        </span>
        <span v-else class="row mark" :title="t.adviceHelp">
          <MessageSquareText :size="14" />{{ ruleWords.advice }}
        </span>
        <span v-if="rule.when && rule.enabled" :class="{ active: rule.active }">
          {{ rule.active ? t.active : t.dormant }}
        </span>
        <template v-if="rule.state === 'to_verify'">
          <ToneTag tone="warn">{{ ruleWords.toVerify }}</ToneTag>
          <button v-if="canEdit" type="button" class="plain link" @click="$emit('verify')">{{ t.verify }}</button>
        </template>
        <RouterLink v-if="rule.for_all && $route.path !== ALL_AGENTS_PAGE" :to="ALL_AGENTS_PAGE">
          {{ t.forAll }}
        </RouterLink>
        <span>{{ sourceNames[rule.source] }}</span>
        <time :datetime="rule.updated_at" :title="formatTime(rule.updated_at)">
          {{ t.changed(formatRelative(rule.updated_at)) }}
        </time>
      </div>
    </div>
    <div class="row tools"><slot /></div>
  </article>
</template>

<style scoped>
.rule {
  align-items: start;
  padding: 10px 0;
  border-top: 1px solid var(--line);
}
.n-switch {
  flex: none;
  margin: 2px 4px 0 0;
}
.fixed {
  filter: grayscale(1);
}
.body {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
  overflow-wrap: anywhere;
}
.text {
  white-space: pre-wrap;
}
.off .text {
  color: var(--muted);
}
.facts {
  gap: 2px 12px;
}
.mark {
  gap: 4px;
}
.enforced {
  color: var(--text);
  font-weight: 500;
}
.active {
  color: var(--good);
  font-weight: 500;
}
.tools {
  gap: 0;
  margin-top: -3px;
}
@media (max-width: 600px) {
  .rule {
    flex-wrap: wrap;
    row-gap: 2px;
  }
  .tools {
    margin-left: auto;
  }
  .body {
    flex-basis: 100%;
    order: 1;
  }
}
</style>
