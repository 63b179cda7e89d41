// The text fields of a directory's and a provider's settings, and what they start from.

import type { Schemas } from '@/api/types'
import type { Pair } from '@/language'

export type Kind = 'ldap' | 'oidc'
export type Config = Schemas['LdapConfig'] & Schemas['OidcConfig']

interface Field {
  name: Exclude<keyof Config, 'start_tls'> | 'secret'
  label: Pair
  help?: Pair
  placeholder?: string
  isWide?: true
}

const AUTHORITY: Field = {
  name: 'ca',
  label: ['Private certificate authority (PEM)', '私有 CA 证书（PEM）'],
  isWide: true,
}

export const FIELDS: Record<Kind, Field[]> = {
  ldap: [
    { name: 'url', label: ['Address', '地址'], placeholder: 'ldaps://dc.example.com', isWide: true },
    { name: 'bind_dn', label: ['Service account', '服务账号'], placeholder: 'cn=reader,dc=example,dc=com' },
    { name: 'secret', label: ['Its password', '服务账号密码'] },
    { name: 'user_base', label: ['Where people are', '用户所在位置'], placeholder: 'ou=people,dc=example,dc=com' },
    { name: 'group_base', label: ['Where groups are', '用户组所在位置'], placeholder: 'ou=groups,dc=example,dc=com' },
    { name: 'user_filter', label: ['Filter for a person', '用户过滤条件'], isWide: true },
    { name: 'username_attribute', label: ['Username attribute', '用户名属性'] },
    { name: 'name_attribute', label: ['Full name attribute', '姓名属性'] },
    {
      name: 'id_attribute',
      label: ['Id attribute', '唯一标识属性'],
      help: ['Accounts are matched by it, so it must never change.', '账号按此匹配，其值必须永不改变。'],
    },
    {
      name: 'group_filter',
      label: ['Filter for their groups', '用户组过滤条件'],
      help: ['Leave it empty to read memberOf.', '留空则读取 memberOf。'],
      placeholder: '(member={dn})',
    },
    AUTHORITY,
  ],
  oidc: [
    {
      name: 'issuer',
      label: ['Issuer', '颁发者地址（Issuer）'],
      placeholder: 'https://sso.example.com/realms/staff',
      isWide: true,
    },
    { name: 'client_id', label: ['Client id', '客户端 ID'] },
    { name: 'secret', label: ['Client secret', '客户端密钥'] },
    {
      name: 'redirect_url',
      label: ['Redirect address', '回调地址'],
      help: [
        'The address at which people open Lingshu. Register it with the provider.',
        '即用户打开灵枢的地址，请在身份提供方登记。',
      ],
      isWide: true,
    },
    { name: 'label', label: ['Name on the login page', '登录页上显示的名称'] },
    { name: 'scopes', label: ['Scopes', '授权范围（Scope）'] },
    { name: 'username_claim', label: ['Username claim', '用户名字段'] },
    { name: 'groups_claim', label: ['Groups claim', '用户组字段'] },
    AUTHORITY,
  ],
}

export const SHAPES = {
  OpenLDAP: {
    user_filter: '(uid={username})',
    id_attribute: 'entryUUID',
    username_attribute: 'uid',
    name_attribute: 'cn',
  },
  'Active Directory': {
    // The last part leaves out disabled accounts.
    user_filter:
      '(&(objectClass=user)(|(sAMAccountName={username})(userPrincipalName={username}))(!(userAccountControl:1.2.840.113556.1.4.803:=2)))',
    id_attribute: 'objectGUID',
    username_attribute: 'sAMAccountName',
    name_attribute: 'displayName',
  },
} satisfies Record<string, Config>

export function firstConfig(kind: Kind): Config {
  if (kind === 'ldap') return { start_tls: true, ...SHAPES.OpenLDAP }
  const claims = { username_claim: 'preferred_username', groups_claim: 'groups' }
  return { label: 'SSO', redirect_url: location.origin + location.pathname, scopes: 'profile email', ...claims }
}
