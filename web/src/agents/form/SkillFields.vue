<script setup lang="ts">
import { NCheckbox, NTag } from 'naive-ui'
import { computed, ref } from 'vue'
import type { Skill } from '@/api/types'
import FormField from '@/common/FormField.vue'
import LoadState from '@/common/LoadState.vue'
import SearchBox from '@/common/SearchBox.vue'
import { useSkills } from '@/common/skills'
import ToneTag from '@/common/ToneTag.vue'
import { shared } from '@/configuration/words'
import { plural, say, texts } from '@/language'
import type { AgentDocument } from '../agents'
import { forbid, isRuledOut, permit, permits } from '../permits'
import { shelve, type Shelf } from '../shelves'
import SkillLine from '../SkillLine.vue'
import SkillShelf from '../SkillShelf.vue'

const props = defineProps<{ categories: AgentDocument['categories'] }>()
const patterns = defineModel<string[]>({ required: true })

const MOST_TOOLS = 128
const t = texts({
  search: ['Search skills', '搜索技能'],
  onlyPermitted: ['Only the permitted', '只看已授权'],
  all: (shelf: string) => [`All of ${shelf}`, `全选${shelf}`],
  none: ['With no skills it can only talk.', '没有技能时，它只能对话。'],
  some: (count: number) => [
    `${plural(count, 'skill')} permitted. A model chooses better, and sooner, among few.`,
    `已授权 ${count} 个技能。技能越少，模型选得越准、答得越快。`,
  ],
  tooMany: (count: number) => [
    `${count} skills are permitted, but a model takes at most ${MOST_TOOLS}.`,
    `已授权 ${count} 个技能，而模型最多接受 ${MOST_TOOLS} 个。`,
  ],
  ruledOut: ['Ruled out', '类别未授权'],
  idle: (count: number) => [
    `The soul’s skill categories rule out ${plural(count, 'ticked skill')}.`,
    `已勾选的技能中，有 ${count} 个不在角色定位的技能类别之内，不能使用。`,
  ],
  also: ['Permitted whenever they exist:', '以下技能只要存在即获授权：'],
})

const { load } = useSkills()
// An MCP server's tools come and go.
void (load.isLoading || load.reload())

const search = ref('')
const onlyPermitted = ref(false)
const names = computed(() => load.data?.map(({ name }) => name) ?? [])
const permitted = computed(() => new Set(names.value.filter((name) => permits(patterns.value, name))))
const isOut = (skill: Skill) => isRuledOut(props.categories, skill)
const idle = computed(() => load.data?.filter((skill) => permitted.value.has(skill.name) && isOut(skill)).length ?? 0)
const usable = computed(() => permitted.value.size - idle.value)
const isFiltered = computed(() => onlyPermitted.value || !!search.value.trim())
const shelves = computed(() =>
  shelve(load.data?.filter(({ name }) => !onlyPermitted.value || permitted.value.has(name)) ?? [], search.value),
)
/** What the ticks alone would not show. */
const others = computed(() => patterns.value.filter((pattern) => !names.value.includes(pattern)))
const countIn = ({ skills }: Shelf) => skills.filter(({ name }) => permitted.value.has(name)).length

function set(changed: string[], isOn: boolean) {
  patterns.value = isOn ? permit(patterns.value, changed) : forbid(patterns.value, changed, names.value)
}

function setShelf(shelf: Shelf) {
  const changed = shelf.pattern && !isFiltered.value ? [shelf.pattern] : shelf.skills.map(({ name }) => name)
  set(changed, countIn(shelf) < shelf.skills.length)
}
</script>

<template>
  <div class="row">
    <SearchBox v-model="search" class="grow" :label="t.search" @keydown.enter.prevent />
    <NCheckbox v-model:checked="onlyPermitted">{{ t.onlyPermitted }}</NCheckbox>
  </div>
  <LoadState :load="load">
    <FormField
      field="skills"
      :help="usable ? t.some(usable) : t.none"
      :error="usable > MOST_TOOLS ? t.tooMany(usable) : undefined"
    >
      <div class="shelves">
        <SkillShelf
          v-for="shelf in shelves"
          :key="shelf.key"
          :shelf="shelf"
          :count="`${countIn(shelf)} / ${shelf.skills.length}`"
          :starts-open="isFiltered"
        >
          <template #before>
            <NCheckbox
              :checked="countIn(shelf) === shelf.skills.length"
              :indeterminate="countIn(shelf) > 0 && countIn(shelf) < shelf.skills.length"
              :aria-label="t.all(shelf.title)"
              @update:checked="setShelf(shelf)"
            />
          </template>
          <template #after>
            <ToneTag v-if="shelf.skills.every(isOut)" :tone="countIn(shelf) ? 'warn' : 'idle'">{{
              t.ruledOut
            }}</ToneTag>
          </template>
          <template #default="{ skill }">
            <div
              class="row skill"
              :class="{ out: isOut(skill) }"
              @click="set([skill.name], !permitted.has(skill.name))"
            >
              <NCheckbox
                :checked="permitted.has(skill.name)"
                :aria-label="say(skill.title) || skill.name"
                @click.stop
                @update:checked="set([skill.name], $event)"
              />
              <SkillLine :skill="skill" />
            </div>
          </template>
        </SkillShelf>
        <p v-if="!shelves.length" class="muted">{{ shared.noMatch }}</p>
      </div>
    </FormField>
    <p v-if="idle" class="small idle">{{ t.idle(idle) }}</p>
    <div v-if="others.length" class="row wrap small muted">
      {{ t.also }}
      <NTag
        v-for="pattern in others"
        :key="pattern"
        size="small"
        closable
        @close="patterns = patterns.filter((other) => other !== pattern)"
      >
        {{ pattern }}
      </NTag>
    </div>
  </LoadState>
</template>

<style scoped>
.shelves {
  max-height: 520px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: 6px;
}
.shelves > * {
  padding: 0 12px;
}
.shelves > * + * {
  border-top: 1px solid var(--line);
}
.shelves > p {
  padding-block: 12px;
}
.skill {
  padding-left: 24px;
  cursor: pointer;
}
.out > .skill-line {
  opacity: 0.5;
}
.idle {
  color: var(--warn);
}
</style>
