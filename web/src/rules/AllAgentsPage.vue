<!-- The safety rules that hold for every agent of every user. Everyone may read them. -->
<script setup lang="ts">
import { Pencil, ShieldCheck } from '@lucide/vue'
import { shallowRef } from 'vue'
import { api, everything } from '@/api'
import { isAdmin } from '@/api/login'
import EmptyState from '@/common/EmptyState.vue'
import IconButton from '@/common/IconButton.vue'
import { useLoad } from '@/common/load'
import LoadState from '@/common/LoadState.vue'
import AddButton from '@/configuration/AddButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import RuleDialog from './dialog/RuleDialog.vue'
import RuleRow from './RuleRow.vue'
import { ruleWords, type Rule } from './rules'
import SentenceBox from './SentenceBox.vue'
import { REFRESH } from './useRules'

const t = texts({
  about: [
    'These rules hold for every agent of every user, before an agent’s own. Only an administrator can set or change them, and they cannot be deleted or switched off.',
    '这些规则对所有用户的每个智能体都有效，并且优先于智能体自己的规则。只有管理员可以设置和修改，且不能删除或停用。',
  ],
  none: ['There are no rules for all agents', '还没有适用于所有智能体的规则'],
})

const load = useLoad(() => everything((query) => api.get('/rules', { params: { query } })), REFRESH)
const editing = shallowRef<{ rule?: Rule }>()
</script>

<template>
  <div class="page all-agents">
    <section class="card stack" :aria-label="ruleWords.forAll">
      <p class="muted">{{ t.about }}</p>
      <SentenceBox v-if="isAdmin" @saved="load.reload">
        <AddButton @click="editing = {}">{{ ruleWords.add }}</AddButton>
      </SentenceBox>
      <LoadState :load="load">
        <template #empty><EmptyState :icon="ShieldCheck" :title="t.none" /></template>
        <template #default="{ data }">
          <div>
            <RuleRow v-for="rule in data" :key="rule.id" :rule="rule">
              <IconButton v-if="isAdmin" :icon="Pencil" :label="words.edit" @click="editing = { rule }" />
            </RuleRow>
          </div>
        </template>
      </LoadState>
    </section>
    <RuleDialog v-if="editing" :rule="editing.rule" @saved="load.reload" @close="editing = undefined" />
  </div>
</template>

<style scoped>
.all-agents {
  max-width: 1040px;
}
</style>
