<!-- An agent's rules. Key it by the agent. -->
<script setup lang="ts">
import { ScrollText, SearchX } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { canEdit } from '@/api/space'
import EmptyState from '@/common/EmptyState.vue'
import LoadState from '@/common/LoadState.vue'
import { useSkills } from '@/common/skills'
import AddButton from '@/configuration/AddButton.vue'
import { shared } from '@/configuration/words'
import { plural, texts } from '@/language'
import { words } from '@/language/words'
import CategoriesDialog from './CategoriesDialog.vue'
import CompressionDialog from './CompressionDialog.vue'
import { describeTerms } from './describe'
import RuleDialog from './dialog/RuleDialog.vue'
import { filtered, type Filter } from './filter'
import MergeDialog from './MergeDialog.vue'
import { canJoin } from './merging'
import RuleFilters from './RuleFilters.vue'
import RuleList from './RuleList.vue'
import { ALL_AGENTS_PAGE, ruleWords, type Rule } from './rules'
import SentenceBox from './SentenceBox.vue'
import { useRules } from './useRules'

const props = defineProps<{ agent: string }>()
const emit = defineEmits<{ changed: [] }>()

const t = texts({
  title: ['Rules', '规则'],
  none: ['No rules yet', '还没有规则'],
  about: [
    'An enforced rule is checked in every chat and task of this agent, whatever the model does. Advice is only told to the model.',
    '强制执行的规则会在此智能体的每次对话和任务中受到检查，无论模型怎么做都有效；仅作建议的规则只是告诉模型。',
  ],
  count: (shown: number, all: number) =>
    shown < all
      ? [`${shown} of ${plural(all, 'rule')}`, `${shown} / ${all} 条规则`]
      : [plural(all, 'rule'), `${all} 条规则`],
  compress: ['Compress', '压缩'],
  merge: ['Merge', '合并'],
  choose: [
    'Tick the rules to merge. They must be advice, with the same category and condition.',
    '勾选要合并的规则。只能合并类别和条件都相同、仅作建议的规则。',
  ],
  mergeChosen: (count: number) => [`Merge ${plural(count, 'rule')}`, `合并 ${count} 条规则`],
})

const rules = useRules(props.agent, () => emit('changed'))
const { titleOf } = useSkills()
const categories = computed(() => rules.categories.data)

const filter = ref<Filter>({ search: '', category: null, state: null })
const shown = computed(() => filtered(rules.all, filter.value, (rule) => describeTerms(rule, titleOf)))
const editing = shallowRef<{ rule?: Rule }>()
const dialog = ref<'categories' | 'compression' | 'merge'>()

/** There is a set only while rules are being chosen for merging. */
const ticked = ref<Set<string>>()
const chosen = computed(() => ticked.value && rules.all.filter(({ id }) => ticked.value?.has(id)))
const canMerge = computed(() => rules.all.filter((rule) => canJoin(rule, [])).length > 1)
const canCompress = computed(() => rules.all.some(({ may }) => may.compress))

function compress() {
  dialog.value = 'compression'
  // The report names rules by their ids.
  void rules.load.reload()
}

function merged() {
  ticked.value = undefined
  void rules.changed()
}
</script>

<template>
  <section class="card stack" :aria-label="t.title">
    <SentenceBox v-if="canEdit" :agent="agent" :categories="categories" @saved="rules.changed">
      <AddButton @click="editing = {}">{{ ruleWords.add }}</AddButton>
    </SentenceBox>
    <LoadState v-if="rules.categories.error" :load="rules.categories" />
    <LoadState :load="rules.load">
      <div class="row wrap">
        <RuleFilters v-if="rules.all.length" v-model="filter" :categories="categories" />
        <div v-if="canEdit" class="row tools">
          <template v-if="rules.all.length">
            <NButton quaternary :disabled="!canMerge" @click="ticked ??= new Set()">{{ t.merge }}</NButton>
            <NButton quaternary :disabled="!canCompress" @click="compress">{{ t.compress }}</NButton>
          </template>
          <NButton quaternary @click="dialog = 'categories'">{{ ruleWords.categories }}</NButton>
        </div>
      </div>
      <div v-if="chosen" class="row wrap choosing">
        <span class="small">{{ t.choose }}</span>
        <NButton size="small" @click="ticked = undefined">{{ words.cancel }}</NButton>
        <NButton size="small" type="primary" :disabled="chosen.length < 2" @click="dialog = 'merge'">
          {{ t.mergeChosen(chosen.length) }}
        </NButton>
      </div>
      <RuleList
        v-if="shown.length"
        :key="Object.values(filter).join()"
        :rules="rules"
        :shown="shown"
        :chosen="chosen"
        @edit="editing = { rule: $event }"
        @choose="ticked?.delete($event.id) || ticked?.add($event.id)"
      />
      <EmptyState v-else-if="rules.all.length" :icon="SearchX" :title="shared.noMatch" />
      <EmptyState v-else :icon="ScrollText" :title="t.none" :hint="t.about" />
      <footer class="row wrap small muted">
        <span class="grow">{{ t.count(shown.length, rules.all.length) }}</span>
        <RouterLink :to="ALL_AGENTS_PAGE">{{ ruleWords.forAll }}</RouterLink>
      </footer>
    </LoadState>

    <RuleDialog
      v-if="editing"
      :agent="agent"
      :categories="categories"
      :rule="editing.rule"
      @saved="rules.changed"
      @close="editing = undefined"
    />
    <CategoriesDialog
      v-if="dialog === 'categories'"
      :agent="agent"
      :categories="categories ?? []"
      @changed="rules.changed"
      @close="dialog = undefined"
    />
    <CompressionDialog
      v-if="dialog === 'compression'"
      :agent="agent"
      :rules="rules.all"
      @applied="rules.changed"
      @close="dialog = undefined"
    />
    <MergeDialog
      v-if="dialog === 'merge'"
      :agent="agent"
      :rules="chosen ?? []"
      @stale="rules.load.reload"
      @merged="merged"
      @close="dialog = undefined"
    />
  </section>
</template>

<style scoped>
.tools {
  gap: 0;
  margin-left: auto;
}
.choosing {
  padding: 8px 12px;
  border-radius: 6px;
  background: var(--accent-soft);
}
.choosing span {
  flex: 1 1 240px;
}
</style>
