<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import { api } from '@/api'
import type { Schemas } from '@/api/types'
import FormDialog from '@/common/FormDialog.vue'
import FormField from '@/common/FormField.vue'
import TextField from '@/common/TextField.vue'
import { texts } from '@/language'
import { roleNames, words } from '@/language/words'
import NewPassword from '@/shell/NewPassword.vue'
import { checkRepeated } from '@/shell/passwords'
import LevelField from '@/teams/LevelField.vue'
import PersonSelect from '@/teams/PersonSelect.vue'
import { rankOf, type Level, type Person } from '@/teams/teams'
import ChoiceField from '../ChoiceField.vue'
import { userWords } from './words'

const props = defineProps<{ user?: Schemas['User'] }>()
const emit = defineEmits<{ saved: [user: Schemas['User']] }>()

const t = texts({
  edit: ['Edit the user', '编辑用户'],
  usernameHelp: ['What they log in with. It cannot be changed later.', '用于登录，创建后不能更改。'],
  member: ['Builds and runs tasks in their own space.', '在自己的空间里创建和执行任务。'],
  admin: [
    'Also manages users and settings, and their tasks may reach the internal network.',
    '还可以管理用户和系统设置，其任务可以访问内网。',
  ],
  auditor: ['Reads the audit log, and nothing else.', '只能查阅审计日志，不能使用其他功能。'],
  clearanceHelp: ['They can be in teams up to this level.', '只能加入密级不高于此等级的团队。'],
  setLevel: ['Set the level of their private space', '设置其个人空间的密级'],
  level: ['Level of their private space', '个人空间的密级'],
  levelHelp: [
    'Nothing leaves it for a lower level unless one of the server’s admins approves.',
    '内容流向更低密级时，须经系统管理员审批。',
  ],
  shutOut: [
    'This takes them out of teams that they can no longer be in. A successor takes their tasks there, and their place as the last admin.',
    '此更改会使其退出不再有资格加入的团队。可指定接手人，接管其在这些团队中的任务，以及最后一位管理员的职责。',
  ],
})

const roles = computed(() =>
  (['member', 'admin', 'auditor'] as const).map((value) => ({ value, label: roleNames[value] })),
)
const profile = reactive({
  name: props.user?.name ?? '',
  job_title: props.user?.job_title ?? '',
  role: props.user?.role ?? 'member',
})
const login = reactive({ username: props.user?.username ?? '', password: '', repeated: '' })
const clearance = ref(props.user?.clearance ?? null)
const [setsLevel, level] = [ref(false), ref<Level | null>(null)]
const successor = shallowRef<Person>()

watch(clearance, (most) => rankOf(level.value) > rankOf(most) && (level.value = most))
const shutsOut = computed(
  () =>
    !!props.user &&
    props.user.role !== 'auditor' &&
    (profile.role === 'auditor' || rankOf(clearance.value) < rankOf(props.user.clearance)),
)

// A new user is given levels by a second request, which is all that is repeated if it fails.
let id = props.user?.id

async function save() {
  const { username, password, repeated } = login
  checkRepeated(password, repeated)
  if (!id) {
    const made = await api.post('/users', { body: { username, password, ...profile } })
    if (!clearance.value) return emit('saved', made)
    id = made.id
  }
  const body = {
    ...profile,
    clearance: clearance.value,
    level: setsLevel.value ? level.value : undefined,
    successor: shutsOut.value ? successor.value?.id : undefined,
  }
  emit('saved', await api.patch('/users/{id}', { params: { path: { id } }, body }))
}
</script>

<template>
  <FormDialog
    :title="user ? t.edit : userWords.add"
    :width="540"
    :send="save"
    :field-of="{ name_taken: 'username', last_admin: shutsOut ? 'successor' : 'role' }"
  >
    <TextField
      v-model="login.username"
      :label="words.username"
      field="username"
      :required="!user"
      :disabled="!!user"
      :help="user ? undefined : t.usernameHelp"
    />
    <div class="pair">
      <TextField v-model="profile.name" :label="userWords.name" field="name" />
      <TextField v-model="profile.job_title" :label="userWords.jobTitle" field="job_title" />
    </div>
    <ChoiceField v-model="profile.role" :label="userWords.role" field="role" :choices="roles" :help="t[profile.role]" />
    <LevelField v-model="clearance" :label="userWords.clearance" field="clearance" :help="t.clearanceHelp" />
    <NCheckbox v-if="clearance || user?.clearance" v-model:checked="setsLevel">{{ t.setLevel }}</NCheckbox>
    <LevelField
      v-if="setsLevel"
      v-model="level"
      :up-to="clearance"
      :label="t.level"
      field="level"
      :help="t.levelHelp"
    />
    <FormField
      v-if="user && shutsOut"
      v-slot="{ id: field }"
      :label="userWords.successor"
      field="successor"
      :help="t.shutOut"
    >
      <PersonSelect :id="field" v-model="successor" :except="[user.id]" />
    </FormField>
    <NewPassword v-if="!user" v-model="login.password" v-model:repeated="login.repeated" :label="words.password" />
  </FormDialog>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}
</style>
